// Reads the graph's web view.
import type { FrameLocator, Locator } from 'playwright-core';
import type { Workbench } from './workbench';

export class GraphPane {
  readonly frame: FrameLocator;

  constructor(bench: Workbench) {
    this.frame = bench.page.frameLocator('iframe.webview:visible').frameLocator('#active-frame');
  }

  /** Finds a box by its address, such as "web/server". */
  box(address: string): Locator {
    return this.frame.locator(`.box[data-key="/${address.split('/').map(encodeURIComponent).join('/')}"]`);
  }

  async drawn(): Promise<void> {
    await this.frame.locator('#graph[aria-busy="false"] .box').first().waitFor();
  }

  async click(control: string): Promise<void> {
    await this.frame.getByRole('button', { name: control }).click();
  }

  /** Returns the size of the smallest text on the screen, in pixels. */
  smallestText(): Promise<number> {
    return this.frame.locator('.name, .type').evaluateAll((labels: HTMLElement[]) => {
      const scale = new DOMMatrix(document.getElementById('picture')?.style.transform).a;
      return Math.min(...labels.map((label) => parseFloat(getComputedStyle(label).fontSize) * scale));
    });
  }

  scrolls(): Promise<boolean> {
    return this.frame.locator('#graph').evaluate((pane) => pane.scrollWidth > pane.clientWidth || pane.scrollHeight > pane.clientHeight);
  }

  /** Lists the boxes that an arrow of their own stack runs through, or that are too small for their text. */
  spoiltBoxes(): Promise<(string | undefined)[]> {
    return this.frame.locator('.box').evaluateAll((boxes: HTMLElement[]) =>
      boxes
        .filter((box) => {
          const [left, top] = [box.offsetLeft + 1, box.offsetTop + 1];
          const [right, bottom] = [left + box.offsetWidth - 2, top + box.offsetHeight - 2];
          const arrows = [...(box.parentElement?.querySelectorAll<SVGPolylineElement>(':scope > svg > polyline') ?? [])];
          const crossed = arrows.some(({ points }) =>
            [...points].slice(1).some((b, i) => {
              const a = points.getItem(i);
              return Math.max(a.x, b.x) > left && Math.min(a.x, b.x) < right && Math.max(a.y, b.y) > top && Math.min(a.y, b.y) < bottom;
            }),
          );
          return crossed || (box.firstElementChild?.scrollWidth ?? 0) > box.offsetWidth;
        })
        .map((box) => box.dataset.key),
    );
  }
}
