// The class "tinted" gives a grey thumbnail the theme's colours. A board of many states has its own, and must keep them.

const LEAST_SPREAD = 40;

/** An image's load handler, which takes that class off its parent if it has colours of its own. @param {Event} event */
export function tintIfPlain({ currentTarget }) {
  const image = /** @type {HTMLImageElement} */ (currentTarget);
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  context?.drawImage(image, 0, 0);
  const pixels = context?.getImageData(0, 0, width, height).data ?? [];
  let isPlain = true;
  for (let at = 0; isPlain && at < pixels.length; at += 4) {
    const [red, green, blue] = [pixels[at], pixels[at + 1], pixels[at + 2]];
    isPlain = Math.max(red, green, blue) - Math.min(red, green, blue) < LEAST_SPREAD;
  }
  image.parentElement?.classList.toggle("tinted", isPlain);
}
