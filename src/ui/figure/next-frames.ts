/** Frames stop if the tab is hidden meanwhile. */
const longestFrame = 500;

const nextFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, longestFrame);
  });

/** What has been drawn is on the screen only when the frame after its own begins. */
export async function onScreen(): Promise<void> {
  for (let frame = 0; frame < 2 && !document.hidden; frame++) await nextFrame();
}
