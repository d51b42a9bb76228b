// Operates the playground as a user does, and reads what it shows.
import { classColor } from "@knnkit/plot";
import type { Page } from "playwright-core";
import { expect } from "vitest";

export const waitForValue = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 30_000, interval: 20 });

export class PageDriver {
  constructor(readonly page: Page) {}

  expectText = (selector: string) => waitForValue(() => this.page.textContent(selector));
  expectTexts = (selector: string) => waitForValue(() => this.page.locator(selector).allTextContents());
  expectPointCount = (count: number) =>
    this.expectText("#timing").toMatch(new RegExp(`^${count.toLocaleString("en-US")} points`));
  selectOption = (id: string, label: string) => this.page.selectOption(`#${id}`, { label });
  getSelectedLabels = (...ids: string[]) =>
    Promise.all(ids.map((id) => this.page.textContent(`#${id} option:checked`)));

  openFile = (name: string, content: string | Uint8Array) =>
    this.page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

  async pressKeys(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Converts plot coordinates, from −1 to 1, to viewport pixels. */
  async getPixel(x: number, y: number): Promise<[number, number]> {
    const box = await this.page.locator("#plot-area").boundingBox();
    return [box.x + (box.width * (1 + x)) / 2, box.y + (box.height * (1 - y)) / 2];
  }

  hoverAt = async (x: number, y: number) => this.page.mouse.move(...(await this.getPixel(x, y)));
  clickAt = async (x: number, y: number) => this.page.mouse.click(...(await this.getPixel(x, y)));
  tapAt = async (x: number, y: number) => this.page.touchscreen.tap(...(await this.getPixel(x, y)));

  /** Whether an element is visible and entirely within the viewport. */
  isInViewport = (selector: string) =>
    this.page.$eval(selector, (element) => {
      const { top, bottom, left, right, height } = element.getBoundingClientRect();
      return height > 0 && top >= -1 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth;
    });

  /** Waits until the region at the plot coordinates has the color of a class. */
  expectRegionClass = (x: number, y: number, classIndex: number) =>
    waitForValue(() =>
      this.page.$eval(
        "#grid-layer",
        (canvas, [x, y]) => {
          const pixel = canvas.getContext("2d").getImageData(canvas.width * x, canvas.height * y, 1, 1).data;
          return `#${Uint8Array.from(pixel.slice(0, 3)).toHex()}`;
        },
        [(1 + x) / 2, (1 - y) / 2],
      ),
    ).toBe(classColor(classIndex));
}
