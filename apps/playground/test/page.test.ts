import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { CHROMIUM, NO_CHROMIUM } from "../../../scripts/chromium";
import { type PlaygroundSession, startPlayground } from "../scripts/serve";
import { PageDriver, waitForValue } from "./page-driver";

if (!CHROMIUM) console.warn(`Skipped the playground's tests: ${NO_CHROMIUM}.`);

/** The data spans this much of the plot coordinates. */
const EDGE = 0.92;
const PENGUIN_COUNT = 342;
/** One "left" point, and two points of another class to its right. */
const SURVEY_CSV =
  "Survey\n\nid;Größe;Mass;Kind\n1;0,5;1;left\n2;9,5;0;<b>right</b>\n3;9,5;2;<b>right</b>\n4;NA;1;left\n";
const createCsv = (header: string, rowCount: number, createRow: (row: number) => unknown[]) =>
  [header, ...Array.from({ length: rowCount }, (_, row) => createRow(row).join())].join("\n");

describe.skipIf(!CHROMIUM)("the playground in Chromium", () => {
  let session: PlaygroundSession;
  let laptop: PageDriver;
  let phone: PageDriver;
  const pageErrors: Error[] = [];

  async function loadPage(driver: PageDriver, query = "") {
    await driver.page.goto(session.url + query);
    await driver.page.locator("#timing:not(:empty)").waitFor();
    return driver.page;
  }

  beforeAll(async () => {
    session = await startPlayground();
    const pages = await Promise.all([
      session.browser.newPage({ viewport: { width: 1280, height: 800 } }),
      session.browser.newPage({ viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true }),
    ]);
    [laptop, phone] = pages.map((page) => new PageDriver(page.on("pageerror", (error) => pageErrors.push(error))));
  }, 120_000);
  afterEach(() => expect(pageErrors.splice(0)).toEqual([]));
  afterAll(() => session?.[Symbol.asyncDispose]());

  test("it draws the penguins with axes and an error curve, all within a laptop's viewport", async () => {
    const page = await loadPage(laptop);
    await laptop.expectRegionClass(-0.8, 0.6, 0); // Short, deep bills are Adelie.
    await laptop.expectRegionClass(0.3, -0.9, 2); // Long, shallow ones are Gentoo.
    await laptop.expectTexts(".axis-title").toEqual(["bill_depth_mm", "bill_length_mm"]);
    const tick = await page.locator("#x-ticks span", { hasText: "40" }).boundingBox();
    await page.mouse.move(tick.x + tick.width / 2, tick.y - 50);
    await laptop.expectText("#query-coordinates").toMatch(/^bill_length_mm = (39\.9|40\.0)/);
    await laptop.expectText("#curve svg").toContain("1 − accuracy");
    expect(await laptop.isInViewport("main")).toBe(true);
  });

  test("a dropped file is plotted, and k, weights and metric change the vote", async () => {
    const page = await loadPage(laptop);
    await page.evaluate((content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], "survey.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, SURVEY_CSV);
    await laptop.expectText("#data-notes").toBe("Rows skipped for a missing value: 1.");
    await laptop.expectTexts(".class-name").toEqual(["<b>right</b>", "left"]);
    await laptop.expectTexts(".class-row b").toEqual(["67%", "33%"]);
    // From the center, the left point is at distance 1, and the others are at (1, ±1).
    await page.selectOption("#weights", "distance");
    await laptop.expectTexts(".class-row b").toEqual(["59%", "41%"]); // 1 / (1 + 2 / √2)
    await laptop.expectRegionClass(-0.9, 0, 1);
    await page.selectOption("#metric", "manhattan");
    await page.selectOption("#index", "balltree");
    await laptop.expectTexts(".class-row b").toEqual(["50%", "50%"]);
    await page.fill("#k", "1");
    await laptop.hoverAt(0.9, 0.9);
    await laptop.expectText("#prediction").toBe("Predicted class: <b>right</b> (100%)");
    expect(page.url()).not.toMatch(/survey|Mass/);
  });

  test("added points and the undo stack return after a change of axis, target, task or data set", async () => {
    const page = await loadPage(laptop);
    await laptop.openFile(
      "grades.csv",
      createCsv("a,b,c,grade", 20, (row) => [2 * row, row % 3, row % 7, row % 2]),
    );
    await laptop.expectPointCount(20);
    for (const x of [-0.5, 0, 0.5]) await laptop.clickAt(x, 0.95);
    await laptop.expectPointCount(23);
    for (const [id, label] of [
      ["x", "c"],
      ["y", "c"],
      ["target", "c"],
      ["task", "Regression"],
      ["dataset", "Iris"],
    ]) {
      const [originalLabel] = await laptop.getSelectedLabels(id);
      await laptop.selectOption(id, label);
      await laptop.expectPointCount(id === "dataset" ? 150 : 20);
      await laptop.selectOption(id, originalLabel);
      await laptop.expectPointCount(23);
    }
    await page.click("#undo");
    await laptop.expectPointCount(22);
  });

  test("a file error is in view beside the file control until another file loads", async () => {
    for (const driver of [laptop, phone]) {
      const page = await loadPage(driver);
      await driver.openFile("short.csv", "x,y,kind\n1,2,a\n3,4,b\n5,b\n2,6,a\n");
      await driver.expectText("#file-error p").toMatch(/^short.csv: line 4/);
      expect([await driver.isInViewport("#file-error"), await driver.isInViewport("#file")]).toEqual([true, true]);
      await page.fill("#k", "9");
      await driver.selectOption("x", "body_mass_g");
      await driver.expectText("#x-title").toBe("body_mass_g");
      expect(await page.isVisible("#file-error")).toBe(true);
      await driver.openFile("survey.csv", SURVEY_CSV);
      await driver.expectPointCount(3);
      expect(await page.isVisible("#file-error")).toBe(false);
    }
  });

  test("a column with a typo is skipped on load, and selecting it reverts the menu", async () => {
    const page = await loadPage(laptop);
    await laptop.openFile("typo.csv", "a,b,c,kind\n1,2,7,p\n4o,5,1,q\n2,9,3,p\n");
    await laptop.expectText("#column-error p").toMatch(/^Column skipped: line 3, column "a"/);
    for (const id of ["x", "y", "target"]) {
      await laptop.selectOption(id, "a");
      await laptop.expectText("#column-error p").toMatch(/^Selection reverted: line 3, column "a"/);
      expect(await laptop.getSelectedLabels("x", "y", "target", "task")).toEqual(["b", "c", "kind", "Classification"]);
    }
    await laptop.selectOption("x", "c");
    expect(await page.isVisible("#column-error")).toBe(false);
  });

  test("an encoding or decimal mark error names a visible control, which resolves it", async () => {
    const page = await loadPage(laptop);
    await laptop.openFile("a.csv", Buffer.from("Größe;Mass;Kind\n3,773;1,200;p\n1,773;2,400;q\n", "latin1"));
    await laptop.expectText("#file-error p").toContain("Encoding");
    await page.getByLabel("Encoding").selectOption("windows-1252");
    await laptop.expectText("#file-error p").toContain("Decimal mark");
    await page.getByLabel("Decimal mark").selectOption(",");
    await laptop.expectText("#query-coordinates").toMatch(/^Größe = 2\.773\n/);
    await laptop.selectOption("y", "Größe");
    await page.getByLabel("Decimal mark").selectOption(".");
    await laptop.expectText("#query-coordinates").toBe("Größe = 2,773\nGröße = 2,773");
    expect(await page.isVisible("#file-error")).toBe(false);
  });

  test("it opens JSON, JSON Lines, gzip, UTF-16, Parquet and a chosen sheet of a workbook", async () => {
    const page = await loadPage(laptop);
    // Each file has another row count, which shows that it is the one plotted.
    const createRows = (rowCount: number) =>
      Array.from({ length: rowCount }, (_, row) => [2 * row, row % 3, "pq"[row % 2]]);
    const createRecords = (rowCount: number) => createRows(rowCount).map(([x, y, kind]) => ({ x, y, kind }));
    const createText = (rowCount: number) => createCsv("x,y,kind", rowCount, (row) => createRows(rowCount)[row]);
    const columnData = ["x", "y", "kind"].map((name, index) => ({
      name,
      data: createRows(8).map((cells) => cells[index]),
    }));
    for (const [rowCount, name, content] of [
      [4, "a.json", JSON.stringify(createRecords(4))],
      [
        5,
        "a.jsonl",
        createRecords(5)
          .map((record) => JSON.stringify(record))
          .join("\n"),
      ],
      [6, "a.csv.gz", gzipSync(createText(6))],
      [7, "a.txt", Buffer.from(`\uFEFF${createText(7)}`, "utf16le")],
      [8, "a.parquet", new Uint8Array(parquetWriteBuffer({ columnData }))],
    ]) {
      await laptop.openFile(name, content);
      await laptop.expectPointCount(rowCount);
    }
    const sheets = [
      { sheet: "Cover", data: [["Survey of 2026"]] },
      { sheet: "Data", data: [["x", "y", "kind"], ...createRows(9)] },
      { sheet: "More", data: [["x", "y", "kind"], ...createRows(10)] },
    ];
    await laptop.openFile("a.xlsx", await writeWorkbook(sheets).toBuffer());
    await laptop.expectPointCount(9);
    await page.getByLabel("Sheet").selectOption("More");
    await laptop.expectPointCount(10);
  });

  test("a numeric target is a regression, and an unusable target states the reason", async () => {
    const page = await loadPage(laptop, "?k=2");
    await laptop.openFile(
      "prices.csv",
      createCsv("x,y,name,cut,price", 60, (row) => [2 * row, 2 * row, `n${row}`, "ab"[row % 2], 100 * row]),
    );
    await laptop.expectTexts("#target :disabled").toEqual(["name (over 50 classes)"]);
    await laptop.selectOption("target", "price");
    await laptop.expectText("#prediction").toBe("Predicted price: 2,950"); // The mean of rows 29 and 30.
    // The two end rows are each off by 150, and all others are exact.
    await laptop.expectText("#score").toContain("mean absolute error 5.");
    await page.fill("#new-value", "1000");
    await page.fill("#k", "1");
    await laptop.clickAt(-0.8, 0.8);
    await laptop.expectText("#prediction").toBe("Predicted price: 1,000");
  });

  test("a sample keeps a rare class, and the scores reveal that it is never predicted", async () => {
    await loadPage(laptop);
    const createRow = (row) => [(row * 7919) % 10007, (row * 104729) % 9973, row % 20_000 === 7 ? "fraud" : "valid"];
    await laptop.openFile("fraud.csv", createCsv("x,y,kind", 60_000, createRow));
    await laptop.expectPointCount(5000);
    await laptop.expectTexts(".class-name").toEqual(["fraud", "valid"]);
    await laptop.expectText("#score").toContain("Accuracy 99.9%, balanced accuracy 50.0%");
  });

  test("mouse, keyboard and touch each remove the chosen point, and Ctrl+Z restores it", async () => {
    const removeLeftPoint = [
      async () => {
        await laptop.page.check("#tool-remove");
        await laptop.clickAt(0, 0); // No point is near.
        await laptop.clickAt(-EDGE, 0);
      },
      async () => {
        await laptop.hoverAt(-0.1, 0);
        await laptop.page.focus("#plot-area");
        await laptop.pressKeys(...Array(4).fill("Shift+ArrowLeft"), "Delete");
      },
      async () => {
        await phone.page.tap("#tool-remove");
        await phone.tapAt(-EDGE, 0);
      },
    ];
    for (const [index, driver] of [laptop, laptop, phone].entries()) {
      if (index !== 1) {
        await loadPage(driver, "?k=1");
        await driver.openFile("survey.csv", SURVEY_CSV);
      }
      await driver.expectRegionClass(-0.9, 0, 1);
      await driver.expectPointCount(3);
      await removeLeftPoint[index]();
      await driver.expectPointCount(2);
      await driver.expectRegionClass(-0.9, 0, 0);
      await driver.pressKeys("Control+z");
      await driver.expectPointCount(3);
    }
  });

  test("the keyboard alone clears the plot, adds points of two classes and undoes it all", async () => {
    const page = await loadPage(laptop, "?metric=mahalanobis&k=1");
    await page.press("#clear", "Enter");
    await laptop.expectText("#prediction").toBe("No prediction");
    await page.focus("h1 a");
    await laptop.pressKeys("Tab", "Shift+ArrowUp", "Enter");
    // The tools, Undo and Clear lie between the plot and the classes.
    await laptop.pressKeys(...Array(4).fill("Tab"), "ArrowDown", ...Array(4).fill("Shift+Tab"));
    await laptop.pressKeys("Shift+ArrowDown", "Shift+ArrowDown", "Space");
    await laptop.expectRegionClass(0, 0.3, 0);
    await laptop.expectRegionClass(0, -0.3, 1);
    await laptop.pressKeys("Backspace", "Backspace", "Backspace");
    await laptop.expectPointCount(PENGUIN_COUNT);
  });

  test("on a phone, a tap shows the vote in view and adds a point only with the Add tool", async () => {
    const page = await loadPage(phone);
    await phone.tapAt(0.3, -0.8);
    await phone.expectText("#prediction").toBe("Predicted class: Gentoo (100%)");
    for (const selector of ["#plot-panel", "#vote-panel"]) expect(await phone.isInViewport(selector)).toBe(true);
    expect(await page.isDisabled("#undo")).toBe(true);
    await page.tap("#tool-add");
    await phone.tapAt(0, 0);
    await phone.expectPointCount(PENGUIN_COUNT + 1);
  });

  test("the URL restores the view after Back, and an invalid setting is reported", async () => {
    const page = await loadPage(laptop);
    await laptop.selectOption("dataset", "Moons");
    await laptop.selectOption("y", "x");
    await laptop.selectOption("metric", "Manhattan");
    await page.fill("#k", "12");
    await page.goto("about:blank");
    await page.goBack();
    await laptop.expectPointCount(1000);
    expect(await laptop.getSelectedLabels("dataset", "y", "metric")).toEqual(["Moons", "x", "Manhattan"]);
    await laptop.expectTexts("#k-value, #y-title").toEqual(["x", "k = 12"]);
    for (const query of ["?k=999", "?dataset=Mars", "?x=species"]) {
      await loadPage(laptop, query);
      await laptop.expectText("#column-error p").toMatch(/^Invalid link/);
      await laptop.expectPointCount(PENGUIN_COUNT);
    }
  });

  test("coincident neighbors show their count, a tie its rule, and the cosine metric its origin", async () => {
    const page = await loadPage(laptop, "?k=6");
    await laptop.openFile(
      "ties.csv",
      createCsv("x,y,kind", 6, (row) => (row < 3 ? [0, 0, "a"] : [4, 4, "b"])),
    );
    await laptop.expectPointCount(6);
    await laptop.hoverAt(0.5, 0.5);
    await laptop.expectTexts("#overlap-counts span").toEqual(["×3", "×3"]);
    await laptop.expectText("#prediction").toBe("Predicted class: b (50%)");
    await laptop.expectText("#vote-notes").toContain("the class of the nearest neighbor wins");
    await page.fill("#k", "4");
    await laptop.expectText("#vote-notes").toContain("3 points at the k-th distance share the remaining votes");
    await laptop.expectTexts(".class-row b").toEqual(["25%", "75%"]);
    await loadPage(laptop);
    await laptop.openFile("ties.csv", "x,y,kind\n0,0,b\n4,4,a\n");
    await laptop.expectText("#prediction").toBe("Predicted class: a (50%)");
    await laptop.expectText("#vote-notes").toContain("the first of these classes in the list wins");
    expect(await page.isVisible("#origin")).toBe(false);
    await page.selectOption("#metric", "cosine");
    await waitForValue(() => page.isVisible("#origin")).toBe(true);
  });

  test("long class names are whole, numeric classes are in numeric order, and a narrow range has enough digits", async () => {
    const page = await loadPage(phone);
    const names = ["billing", "delivery", "returns"].map((topic) => `Customer service request about ${topic}`);
    const createRow = (row) => [(13_401 + (row % 4)) / 1000, row % 5, names[row % 3], [10, 1, 2][row % 3]];
    await phone.openFile(
      `${"long".repeat(30)}.csv`,
      createCsv(`longitude,${"y".repeat(90)},topic,grade`, 30, createRow),
    );
    await phone.expectTexts(".class-name").toEqual(names);
    const isClipped = (element) => element.scrollWidth > element.clientWidth;
    expect(await page.locator(".class-name").first().evaluate(isClipped)).toBe(false);
    await phone.expectTexts("#x-ticks span").toEqual(["13.401", "13.402", "13.403", "13.404"]);
    await phone.expectText("#query-coordinates").toMatch(/^longitude = 13\.4025/);
    await phone.selectOption("target", "grade");
    await phone.expectTexts(".class-name").toEqual(["1", "2", "10"]);
    await page.waitForSelector("#curve svg");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
