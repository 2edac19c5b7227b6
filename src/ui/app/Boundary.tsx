import { Component, type ReactNode } from 'react';
import { messageOf } from '../../base/wording';
import { Button } from '../controls/Button';
import { ErrorPage } from '../controls/Notice';

interface State {
  readonly message: string | null;
}

/** Keeps a fault in one view from blanking the page. Runs go on in their workers. */
export class Boundary extends Component<{ readonly children: ReactNode }, State> {
  override state: State = { message: null };

  static getDerivedStateFromError(error: unknown): State {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children;
    const retry = <Button label="Try again" onClick={() => this.setState({ message: null })} />;
    return <ErrorPage action={retry}>This view could not be shown: {this.state.message}</ErrorPage>;
  }
}
