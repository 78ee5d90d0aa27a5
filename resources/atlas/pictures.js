// Small helpers for the document, and the pictures by name.

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

// Children that are strings become text, never markup.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const MAX_IMAGES = 300;
const RETRY_MS = 1500;

const pictures = {
  addresses: {}, // by name, in an exported atlas
  images: new Map(), // by name; the one that was wanted longest ago is first

  address(name) {
    const inPage = () => document.querySelector(`img[data-picture="${name}"]`)?.getAttribute("src");
    return this.addresses[name] ?? inPage() ?? `pictures/${name}`;
  },

  // The image if it has loaded. Otherwise this starts to load it, and `whenLoaded` is called later.
  get(name, whenLoaded) {
    let image = this.images.get(name);
    if (!image) {
      image = make("img", { src: this.address(name), onload: whenLoaded });
      image.onerror = () =>
        setTimeout(() => {
          this.images.delete(name);
          whenLoaded();
        }, RETRY_MS);
    }
    this.images.delete(name);
    this.images.set(name, image);
    if (this.images.size > MAX_IMAGES) this.images.delete(this.images.keys().next().value);
    return this.loaded(name);
  },

  loaded(name) {
    const image = this.images.get(name);
    return image?.complete && image.naturalWidth ? image : null;
  },

  fillIcons(parent) {
    for (const icon of parent.querySelectorAll("img[data-icon]:not([src])")) {
      icon.src = this.address(icon.dataset.icon);
    }
  },
};
