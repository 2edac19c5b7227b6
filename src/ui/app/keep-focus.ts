const CONTROLS = 'a[href], button, input, select, textarea, summary, [tabindex]';
const LAYERS = '[role=dialog], [role=menu]';

/** Where the focus last was in the page itself, beneath any dialog or menu. */
interface Place {
  readonly control: HTMLElement;
  /** The browser moves a range to the gap that a removed element leaves. */
  readonly gap: Range;
  /** The selector from the `data-focus-returns` around the control. */
  readonly returnsTo: string | undefined;
}

/**
 * Keeps a keyboard's focus in the page when its control is removed or disabled, as Pause is once it has been pressed.
 * The nearest control takes it. A form that goes and comes back names its first control in `data-focus-returns`,
 * and that control takes the focus when it appears, unless the person has pressed another key by then.
 */
export function keepFocus(): void {
  let focused: HTMLElement | undefined;
  let place: Place | undefined;
  let awaited: string | undefined;
  const observer = new MutationObserver(() => {
    const isLost =
      focused && !isUsable(focused) && [document.body, focused].some((one) => one === document.activeElement);
    if (isLost) awaited ??= place?.returnsTo;
    const returned = awaited && document.querySelector<HTMLElement>(awaited);
    if (returned && isUsable(returned)) {
      awaited = undefined;
      returned.focus();
    } else if (isLost && place) successorOf(place)?.focus({ preventScroll: true });
  });
  addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    focused = target;
    if (!target.closest(LAYERS)) place = placeOf(target);
  });
  const onKey = (): void => {
    awaited = undefined;
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ['disabled', 'hidden'],
    });
  };
  addEventListener('keydown', onKey, true);
  addEventListener('pointerdown', () => observer.disconnect(), true);
}

function placeOf(control: HTMLElement): Place {
  const gap = new Range();
  gap.setStartBefore(control);
  const returnsTo = control.closest<HTMLElement>('[data-focus-returns]')?.dataset.focusReturns;
  return { control, gap, returnsTo };
}

function isUsable(control: HTMLElement): boolean {
  return control.getClientRects().length > 0 && !control.matches(':disabled');
}

/** The next control in the smallest part that has one, or else the last. A new page begins at its heading. */
function successorOf({ control, gap }: Place): HTMLElement | null {
  if (isUsable(control)) return control;
  let part = gap.startContainer instanceof Element ? gap.startContainer : null;
  for (; part?.closest('main'); part = part.parentElement) {
    const controls = [...part.querySelectorAll<HTMLElement>(CONTROLS)].filter(
      (one) => one.tabIndex >= 0 && isUsable(one),
    );
    const nearest = controls.find((one) => gap.comparePoint(one, 0) > 0) ?? controls.at(-1);
    if (nearest) return nearest;
  }
  const heading = document.querySelector('h1');
  if (heading) heading.tabIndex = -1;
  return heading;
}
