export const FRAME_REQUEST = 'python-frame';

/** Makes a sandboxed frame for Python whenever the engine asks. Returns a function that removes the frames. */
export function providePythonFrames(engine: Worker): () => void {
  const frames: HTMLIFrameElement[] = [];
  engine.addEventListener('message', ({ data, ports }) => {
    if (data !== FRAME_REQUEST) return;
    const frame = Object.assign(document.createElement('iframe'), { src: 'python.html', hidden: true });
    frame.sandbox.add('allow-scripts');
    // An opaque origin has no name to address.
    frame.addEventListener('load', () => frame.contentWindow?.postMessage(null, '*', [...ports]), {
      once: true,
    });
    frames.push(document.body.appendChild(frame));
  });
  return () => frames.forEach((frame) => frame.remove());
}
