/**
 * Makes a double click on a button, or an Enter that is held down, count once. The second click would repeat the
 * action, or hit whatever has taken the button's place. A button that is meant to be pressed in a row has `data-repeats`.
 */
export function ignoreRepeatedClicks(): void {
  const ignore = (event: Event): void => {
    if (!(event.target instanceof Element) || !event.target.closest('button:not([data-repeats])')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', (event) => event.detail > 1 && ignore(event), true);
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && ignore(event), true);
}
