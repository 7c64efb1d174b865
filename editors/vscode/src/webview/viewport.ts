// A picture that scrolls as any page does, and can be zoomed and dragged.
import { html, px } from './dom';
import type { Size } from './layout';

export interface Sight {
  scale: number;
  left: number;
  top: number;
}

const minScale = 0.02;
const maxScale = 3;
/** A pointer that moves less than this many pixels is clicking. */
const dragThreshold = 4;

export class Viewport {
  private readonly picture = html('div', { id: 'picture' });
  /** Has the picture's scaled size, which a transform alone would not give the scroll bars. */
  private readonly frame = html('div', { id: 'frame' }, this.picture);
  readonly element = html('main', { id: 'graph', tabIndex: 0, ariaLabel: 'Resources and what they depend on' }, this.frame);
  size: Size = { width: 0, height: 0 };
  private scale = 1;

  /** onZoom is called when the user has changed the scale. */
  constructor(private readonly onZoom: () => void) {
    this.element.addEventListener(
      'wheel',
      (event) => {
        if (event.ctrlKey || event.metaKey) {
          event.preventDefault();
          this.zoom(this.scale * Math.exp(-event.deltaY / 400), event);
        }
      },
      { passive: false },
    );
    let dragged = 0;
    this.frame.onpointerdown = () => (dragged = 0);
    this.frame.onpointermove = (event) => {
      dragged += event.buttons === 1 ? Math.hypot(event.movementX, event.movementY) : 0;
      if (event.buttons === 1 && dragged > dragThreshold) {
        this.frame.setPointerCapture(event.pointerId); // which also takes the click from the boxes
        this.element.scrollBy(-event.movementX, -event.movementY);
      }
    };
  }

  /** The room for a picture, whether or not there are scroll bars now. */
  get pane(): Size {
    const scrollBar = 12;
    return { width: this.element.offsetWidth - scrollBar, height: this.element.offsetHeight - scrollBar };
  }

  get sight(): Sight {
    return { scale: this.scale, left: this.element.scrollLeft, top: this.element.scrollTop };
  }

  set sight({ scale, left, top }: Sight) {
    this.scale = scale;
    Object.assign(this.frame.style, { width: px(this.size.width * scale), height: px(this.size.height * scale) });
    this.picture.style.transform = `scale(${String(scale)})`;
    this.element.scrollTo(left, top);
  }

  show(elements: Element[], { width, height }: Size, sight: Sight): void {
    this.size = { width, height };
    this.picture.replaceChildren(...elements);
    this.sight = sight;
  }

  /** Changes the scale and keeps a point still, by default the middle. */
  zoom(scale: number, still?: { clientX: number; clientY: number }): void {
    const pane = this.element.getBoundingClientRect();
    const { clientX, clientY } = still ?? { clientX: pane.x + pane.width / 2, clientY: pane.y + pane.height / 2 };
    const before = this.frame.getBoundingClientRect();
    const factor = Math.min(maxScale, Math.max(minScale, scale)) / this.scale;
    this.sight = { ...this.sight, scale: this.scale * factor };
    const after = this.frame.getBoundingClientRect();
    this.element.scrollBy(after.x + (clientX - before.x) * factor - clientX, after.y + (clientY - before.y) * factor - clientY);
    this.onZoom();
  }
}
