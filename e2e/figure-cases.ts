/** What figures must do wherever they are drawn. Two spec files run these: with an adapter, and without. */
import { colors, FigureProbe, isNear, Picture, plotted } from "./figure-probe";
import { expect, type test as Test } from "./notebook-page";

const { blue, red, green, white, black } = colors;

export const workloads = {
  "a 768 by 768 image of singles": `x = gpuArray(linspace(single(-3), 3, 768));
Z = sin(3*x) .* cos(2*x.') .* exp(-x.^2/9);
imagesc(Z*Z); colorbar`,
  "a line of 200,000 singles": "x = 10*gpuArray(linspace(single(0), 1, 200000)); plot(x, sin(x) + sin(900*x))",
  "a surface of singles": "x = gpuArray(linspace(single(-3), 3, 96)); surf(x, x, sin(2*x) .* cos(x.')); colorbar",
  "an image of doubles": "x = gpuArray(linspace(-3, 3, 48)); imagesc(x, x, x .* x.'); colorbar",
  "a line of doubles": "x = gpuArray(linspace(0, 10, 300)); plot(x, sin(9*x), 'LineWidth', 2)",
  "a surface of doubles": "x = gpuArray(linspace(-3, 3, 16)); surf(x .* x.')",
};

/** Each is a panel's code, and then colours with the fractions of its plot area where they must show. */
const panels = [
  [
    "bar([1 3], g([4 8]), 0.5, 'r'); axis([0 4 0 10])",
    [red, 0.25, 0.3],
    [white, 0.25, 0.5],
    [white, 0.5, 0.2],
    [red, 0.75, 0.7],
  ],
  [
    "fill(g([0 4 4 2 0]), [0 0 4 1 4], 'g'); patch([0 4 4], [0 0 1], 'k', 'FaceAlpha', 0.5)",
    [green, 0.1, 0.6],
    [white, 0.5, 0.6],
    [[0, 128, 0], 0.9, 0.1],
  ],
  [
    "scatter(g([1 3]), [10 100], [40 900], g([1 0 0; 0 1 0]), 'filled'); axis([0 4 1 1e4]); set(gca, 'YScale', 'log')",
    [red, 0.25, 0.25],
    [white, 0.33, 0.25],
    [green, 0.82, 0.5],
  ],
  ["image(g(uint8([0 1; 2 2])))", [red, 0.25, 0.75], [green, 0.75, 0.75], [black, 0.5, 0.25]],
  ["contourf(g([0 10; 0 10]), [2 5 8])", [white, 0.1, 0.5], [red, 0.35, 0.5], [green, 0.65, 0.5], [black, 0.9, 0.5]],
  [
    "stem(g(1), 3, 'r', 'LineWidth', 4); xline(3, 'g', 'LineWidth', 4); axis([0 4 0 4])",
    [red, 0.25, 0.4],
    [white, 0.25, 0.95],
    [green, 0.75, 0.5],
  ],
];

const laterPanels = [
  [
    "yyaxis left; plot(g([0 1]), [1 1], 'r', 'LineWidth', 4); ylim([0 4]); yyaxis right; plot([0 1], g([700 700]), 'g', 'LineWidth', 4); ylim([0 1000])",
    [red, 0.5, 0.25],
    [white, 0.5, 0.5],
    [green, 0.5, 0.7],
  ],
  // The rim is 1 / 1.22 of the way from the centre to the edge.
  [
    "polarplot(g([pi/2 pi/2]), [0 1], 'r', g([pi pi]), [0 0.5], 'g', 'LineWidth', 4); rlim([0 1]); rticks([])",
    [red, 0.5, 0.85],
    [green, 0.35, 0.5],
    [white, 0.2, 0.55],
  ],
  [
    "patch('Faces', g([1 2 3 4]), 'Vertices', [0 0; 1 0; 1 1; 0 1], 'FaceVertexCData', g([0; 3; 3; 0]), 'FaceColor', 'interp'); ylim([0 2])",
    [red, 0.15, 0.25],
    [green, 0.5, 0.25],
    [black, 0.85, 0.25],
    [white, 0.5, 0.75],
  ],
  ["image(g([1 1]), 'AlphaData', [1 0.5])", [red, 0.25, 0.5], [[255, 128, 128], 0.75, 0.5]],
];

export function figureCases(declare: typeof Test, half: 0 | 1) {
  // A full run takes every case on both paths. Otherwise each path takes one half, since the software adapter is slow.
  let count = 0;
  const test = (title: string, body) => (process.env.EIGENBOOK_FULL || count++ % 2 === half) && declare(title, body);

  const showsPanels =
    (panels) =>
    async ({ notebook, page }) => {
      const plots = panels.map(([code], at) => `subplot(2, 3, ${at + 1}); ${code}`);
      const source = [
        "g = @(x) gpuArray(cast(x, strrep(class(x), 'double', 'single')));",
        ...plots,
        "colormap([1 0 0; 0 1 0; 0 0 0])",
      ];
      await notebook.openFile("panels.m", source.join("\n"));
      await notebook.runAll();
      for (const [at, [code, ...spots]] of panels.entries()) {
        const probe = new FigureProbe(page.locator(".figure-axes").nth(at));
        await declare.step(code, () =>
          probe.shows((picture) => spots.every(([color, across, up]) => isNear(picture.at(across, up), color))),
        );
      }
    };

  test(
    "subplots show bars, polygons, markers, indexed images, contours and stems where their data lie",
    showsPanels(panels),
  );

  declare(
    "a second ruler, polar axes, blended faces and translucent pixels show where their data lie",
    showsPanels(laterPanels),
  );

  if (process.env.EIGENBOOK_FULL) {
    declare("both y rulers follow a zoom, and getframe captures what is drawn", async ({ notebook }) => {
      const probe = await plotted(notebook, `g = @(x) gpuArray(single(x)); ${laterPanels[0][0]}`);
      await probe.drag([0.2, 0.5], [0.8, 0.9]);
      await probe.shows((picture) => picture.has(green, 0.5, 0.5) && !picture.has(red, 0.5, 0.25));
      await expect(probe.ticks("y2").filter({ hasText: /^750$/ })).toHaveCount(1);
      const cell = await notebook.run(
        "figure; image(g(1)); colormap([1 0 0]); F = getframe; fprintf('<%d>', F.cdata(200, 300, :))",
      );
      await expect(cell).toContainText("<255><0><0>");
    });

    declare(
      "a volume shows its dense part where that lies, and glass shows what is behind it",
      async ({ notebook }) => {
        const isReddish = ([r, g, b]: number[]) => r - g > 50 && r - b > 50;
        const cloud = await plotted(
          notebook,
          "V = zeros(8, 8, 8, 'single', 'gpuArray'); V(:, 1:4, 5:8) = 1; volshow(V); colormap([1 0 0]); view(0, 0); axis off",
        );
        await cloud.shows(
          (picture) =>
            isReddish(picture.at(0.45, 0.65)) &&
            !isReddish(picture.at(0.57, 0.65)) &&
            !isReddish(picture.at(0.45, 0.35)),
        );
        const glass = await plotted(
          notebook,
          "figure; surf(gpuArray([0 1; 0 1]), [0 0; 0 0], [0 0; 1 1], 'FaceColor', 'r', 'FaceAlpha', 0.5); hold on; " +
            "fill3([0 1 1 0], [1 1 1 1], [0 0 1 1], 'g'); ylim([-1 2]); view(0, 0); lighting none",
        );
        await glass.shows((picture) => isNear(picture.at(0.52, 0.48), [128, 128, 0]));
      },
    );
  }

  test("an image has its first row at the top, and zooms, pans and resets", async ({ notebook, page }) => {
    const probe = await plotted(notebook, "imagesc(gpuArray([1 2; 3 4])); colormap([1 0 0; 0 1 0; 0 0 0; 1 1 1])");
    const corners = (picture: Picture) =>
      [0.52, 0.48].flatMap((up) => [0.49, 0.51].map((across) => picture.at(across, up)));
    const showsAll = (picture: Picture) =>
      corners(picture).every((color, at) => isNear(color, [red, green, black, white][at]));
    await probe.shows(showsAll);

    await probe.drag([0.1, 0.6], [0.4, 0.9]);
    await probe.shows((picture) => picture.share((color) => isNear(color, red)) > 0.97);
    await probe.doubleClick();
    await probe.shows(showsAll);

    await notebook.button("Pan").click();
    // The picture follows the pointer before the button is released.
    await probe.drag([0.25, 0.75], [0.55, 0.75], () => probe.shows((picture) => isNear(picture.at(0.75, 0.75), red)));
    await probe.shows((picture) => isNear(picture.at(0.78, 0.75), red) && isNear(picture.at(0.82, 0.75), green));
    await notebook.button("Reset view").click();
    await probe.shows(showsAll);

    const { x, y, width, height } = await probe.area();
    await page.mouse.move(x + width / 10, y + height / 10);
    await page.mouse.wheel(0, -120);
    await probe.shows((picture) => isNear(picture.at(0.52, 0.52), red));
  });

  test("a line passes through its points, leaves a gap at NaN, and keeps its dashes", async ({ notebook }) => {
    const probe = await plotted(
      notebook,
      "plot(gpuArray([0 2 4 5 6 10]), [0 8 2 NaN 2 6], [0 10], [9 9], 'r--', 'LineWidth', 3); axis([0 10 0 10])",
    );
    await probe.shows((picture) => picture.has(blue, 0.2, 0.8));
    const picture = await probe.picture();
    expect([picture.has(blue, 0.1, 0.4), picture.has(blue, 0.8, 0.4), picture.has(blue, 0.5, 0.2)]).toEqual([
      true,
      true,
      false,
    ]);
    const inked = Array.from({ length: 400 }, (_, at) => isNear(picture.at(at / 400, 0.9), red)).filter(Boolean);
    expect(inked.length / 400).toBeCloseTo(5 / 8, 1);
  });

  test("one spike in a million samples shows at every zoom", async ({ notebook }) => {
    const probe = await plotted(
      notebook,
      "y = zeros(1, 1e6, 'single', 'gpuArray'); y(500000) = 1; plot(y, 'LineWidth', 2); xlim([0 1e6]); ylim([-1 2])",
    );
    for (let zooms = 0; zooms < 3; zooms++) {
      const spike = (picture: Picture) => [...Array(200).keys()].find((at) => picture.has(blue, at / 200, 0.6));
      await probe.shows((picture) => spike(picture) !== undefined && !picture.has(blue, 0.2, 0.6));
      const [across, before] = [spike(await probe.picture())! / 200, await probe.ticks("x").allTextContents()];
      await probe.drag([across - 0.06, 0.5], [across + 0.06, 0.5]);
      await expect(probe.ticks("x")).not.toHaveText(before);
    }
  });

  test("milliseconds at 1.7e9 are evenly spaced", async ({ notebook }) => {
    const probe = await plotted(
      notebook,
      "plot(1.7e9 + gpuArray(0:9)*1e-3, 0:9, 'r.', 'MarkerSize', 20); axis([1.7e9 - 0.5e-3, 1.7e9 + 9.5e-3, -0.5, 9.5])",
    );
    const places = Array.from({ length: 10 }, (_, at) => (at + 0.5) / 10);
    await probe.shows((picture) => places.every((place) => isNear(picture.at(place, place), red)));
  });

  test("the near side of a surface hides the far side, and an orbit turns it", async ({ notebook }) => {
    const probe = await plotted(
      notebook,
      "surf(gpuArray([0 1; 0 1]), [0 0; 0 0], [0 0; 1 1], 'FaceColor', 'r'); hold on; " +
        "surf([0 1; 0 1], [1 1; 1 1], [0 0; 1 1], 'FaceColor', 'g'); ylim([-1 2]); view(0, 0)",
    );
    const share = (picture: Picture, channel: number) =>
      picture.share((color) => color[channel] > 100 && color[channel] > 0.7 * (color[0] + color[1] + color[2]));
    const showsOnlyRed = (picture: Picture) => share(picture, 0) > 0.05 && share(picture, 1) < 0.002;
    await probe.shows(showsOnlyRed);
    await probe.drag([0.2, 0.5], [0.8, 0.5]);
    await probe.shows((picture) => share(picture, 1) > 0.01);
    await notebook.button("Reset view").click();
    await probe.shows(showsOnlyRed);
  });

  test("a later cell adds to the figure, and the earlier cell keeps its picture", async ({ notebook }) => {
    const first = await plotted(notebook, "y = gpuArray([1 1]); plot(y, 'r', 'LineWidth', 4); axis([1 2 0 4])");
    const second = await plotted(notebook, "y(:) = 3; hold on; plot(y, 'g', 'LineWidth', 4)");
    await second.shows((picture) => picture.has(red, 0.5, 0.25) && picture.has(green, 0.5, 0.75));
    // A zoom draws the first snapshot again, from its buffers.
    await first.drag([0.2, 0.5], [0.6, 0.5]);
    await expect(first.ticks("x").filter({ hasText: "1.25" })).toHaveCount(1);
    await first.shows((picture) => picture.has(red, 0.5, 0.25) && !picture.has(green, 0.5, 0.75));
  });

  test("a figure zooms while another cell runs, and drawnow shows frames in place", async ({ notebook }) => {
    const still = await plotted(notebook, "imagesc(gpuArray([1 2])); colormap([1 0 0; 0 1 0])");
    const cell = await notebook.start(
      "figure; h = plot(gpuArray([1 1]), 'r', 'LineWidth', 4); ylim([0 4]); drawnow; h.YData = gpuArray([3 3]); drawnow; while true, end",
    );
    const moving = new FigureProbe(cell.getByRole("figure"));
    await moving.shows((picture) => picture.has(red, 0.5, 0.75));
    await still.drag([0.6, 0.2], [0.9, 0.8]);
    await still.shows((picture) => isNear(picture.at(0.1, 0.5), green));
    await expect(cell).toHaveAttribute("data-cell-state", "running");
    await notebook.button("Stop").click();
    await notebook.finished();
    await expect(cell.getByRole("figure")).toHaveCount(1);
  });

  test("markup in labels stays text", async ({ notebook }) => {
    const markup = '<a href="x">y</a><img src=x>';
    const { figure } = await plotted(notebook, `t = '${markup}'; plot(1:3); title(t); xlabel(t); legend(t)`);
    await expect(figure.getByText(markup, { exact: true })).toHaveCount(3);
    await expect(figure.locator("a, img")).toHaveCount(0);
  });

  test("a figure follows the theme and the window's width", async ({ notebook, page }) => {
    const probe = await plotted(notebook, "plot(gpuArray([1 1]), 'k', 'LineWidth', 4); ylim([0 4])");
    await probe.shows((picture) => picture.has(black, 0.5, 0.25) && isNear(picture.at(0.5, 0.6), white));
    await page.emulateMedia({ colorScheme: "dark" });
    await probe.shows((picture) => picture.has(white, 0.5, 0.25) && isNear(picture.at(0.5, 0.6), black));
    await page.setViewportSize({ width: 560, height: 900 });
    await expect.poll(async () => (await probe.area()).width).toBeLessThan(500);
    await probe.shows((picture) => picture.has(white, 0.95, 0.25));
  });

  test("a saved notebook holds a picture of each figure", async ({ notebook }) => {
    await plotted(notebook, "imagesc(gpuArray([1 2])); colormap([1 0 0; 0 1 0])");
    await plotted(notebook, "figure; surf(gpuArray([1 2; 3 4]))");
    const { cells } = JSON.parse((await notebook.save()).text);
    const [image, surface] = [0, 1].map((at) =>
      Picture.of(Buffer.from([cells[at].outputs[0].data["image/png"]].flat().join(""), "base64")),
    );
    expect([image.at(0.3, 0.5), image.at(0.7, 0.5)]).toEqual([red, green]);
    expect(surface.colorful).toBeGreaterThan(0.03);
  });
}
