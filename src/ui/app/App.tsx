import { lazy, Suspense, type ReactNode } from 'react';
import { useChatDialog } from '../chat/store';
import { useEditedRole } from '../connection/store';
import { useConsent } from '../consent/store';
import { StorageNotice } from '../drafts/StorageNotice';
import { StartPage } from '../start/StartPage';
import { Boundary } from './Boundary';
import { Header } from './Header';
import { hrefOf, useRoute, type Route } from './route';

const ProblemPage = lazy(() => import('../problem/ProblemPage'));
const RunsPage = lazy(() => import('../runs/RunsPage'));
const ImportPage = lazy(() => import('../import/ImportPage'));
const ServedPage = lazy(() => import('../served/ServedPage'));
const ProgramPage = lazy(() => import('../served/ProgramPage'));
const HelpingPage = lazy(() => import('../helping/HelpingPage'));
const RevisePage = lazy(() => import('../revision/RevisePage'));
const RunPage = lazy(() => import('../run/RunPage'));
const ConnectionDialog = lazy(() => import('../connection/ConnectionDialog'));
const ChatDialog = lazy(() => import('../chat/ChatDialog'));
const ConsentDialog = lazy(() => import('../consent/ConsentDialog'));

export function App(): ReactNode {
  const question = useConsent();
  const route = useRoute();
  const role = useEditedRole();
  const offersChat = useChatDialog();
  return (
    <>
      <Header />
      <Boundary key={hrefOf(route)}>
        <Suspense>{pageFor(route)}</Suspense>
        <Suspense>{question && <ConsentDialog {...question} />}</Suspense>
        <Suspense>{role && <ConnectionDialog role={role} />}</Suspense>
        <Suspense>{offersChat && <ChatDialog />}</Suspense>
      </Boundary>
      <StorageNotice />
    </>
  );
}

function pageFor(route: Route): ReactNode {
  switch (route.page) {
    case 'start':
      return <StartPage />;
    case 'problem':
    case 'example':
      return <ProblemPage id={route.id} example={route.page === 'example'} />;
    case 'import':
      return <ImportPage />;
    case 'served':
      return <ServedPage />;
    case 'live':
      return <ProgramPage token={route.id} />;
    case 'runs':
      return <RunsPage />;
    case 'helping':
      return <HelpingPage id={route.id} />;
    case 'revise':
      return <RevisePage id={route.id} />;
    case 'run':
      return <RunPage id={route.id} />;
  }
}
