// Shows an image at its full size, over the page.

const viewer = document.querySelector(".viewer");
const ENLARGEABLE = ":is(.body, .picture) img:not(a img)";

function enlarge(image) {
  const large = element("img", { src: image.src, alt: image.alt, class: image.className });
  // A drawing often has no size of its own, and loses nothing by filling the screen.
  const least = image.src.startsWith("data:image/svg") ? Math.min(0.9 * innerWidth, 2 * image.width) : image.width;
  large.width = Math.max(image.naturalWidth, parseInt(image.getAttribute("width")) || 0, least);
  fill(viewer.querySelector("div"), large);
  viewer.showModal();
}

/** Lets the keyboard reach the images below an element. */
function offerToEnlarge(root) {
  for (const image of root.querySelectorAll(ENLARGEABLE)) {
    Object.assign(image, { tabIndex: 0, title: image.title || "Enlarge" });
  }
}

document.addEventListener("click", ({ target }) => target.matches(ENLARGEABLE) && enlarge(target));
document.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches(ENLARGEABLE)) return;
  event.preventDefault();
  enlarge(event.target);
});
for (const part of viewer.children) part.addEventListener("click", () => viewer.close());
