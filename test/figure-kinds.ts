/** Each kind of plot, fed with device data. */

export const deviceData = `x = gpuArray(single(1:400)); y = sin(x) + 2; Z = reshape(y, 20, 20);
  V = reshape(y, 10, 10, 4); T = reshape(x(1:399), [], 3);`;

/** Each makes one mark. */
export const commonKinds = [
  ...["loglog(x, y)", "stem(x, y)", "stairs(x, y)", "errorbar(x, y, y)", "scatter(x, y, y, y)", "scatter3(x, y, y)"],
  ...[
    "plot3(x, y, y)",
    "line(x, y)",
    "bar(x, y)",
    "barh(y)",
    "area(x, y)",
    "fill(x, y, 'r')",
    "histogram(y)",
    "hist(y)",
  ],
  ...["mesh(Z)", "pcolor(Z)", "image(Z)", "imshow(uint8(Z), [])", "quiver(Z, Z)", "contour(Z)", "contourf(Z, 4)"],
];

/** Each is a call and the number of marks that it makes. The first few use the kernels that the others lack. */
export const otherKinds = [
  ["trisurf(T, x, y, y)", 1],
  ["volshow(V)", 1],
  ["slice(V, 2, [], [])", 1],
  ["polarplot(x, y)", 1],
  ["yyaxis left; plot(x, y); yyaxis right; plot(y); xlim([5 50])", 2],
  ["histogram2(x, y)", 1],
  ["trimesh(T, x, y, y)", 1],
  ["triplot(T, x, y)", 1],
  ["patch(Z, Z, Z, Z)", 1],
  ["fill3(x, y, y, 'r')", 1],
  ["patch(x, y, y)", 1],
  ["surfc(Z)", 2],
  ["meshc(Z)", 2],
  ["meshz(Z)", 1],
  ["surfl(Z)", 1],
  ["waterfall(Z)", 1],
  ["ribbon(y)", 1],
  ["bar3(y)", 1],
  ["stem3(Z)", 1],
  ["quiver3(Z, Z, Z, Z)", 1],
  ["spy(Z > 2)", 1],
  ["polar(x, y)", 1],
  ["polarscatter(x, y)", 1],
  ["polarhistogram(y)", 1],
  ["rose(y)", 1],
  ["compass(x(1:2), y(1:2))", 2],
  ["feather(x(1:2), y(1:2))", 2],
  ["imagesc(Z, 'AlphaData', Z)", 1],
  ["addpoints(animatedline, x, y)", 1],
  ["contour3(Z)", 1],
  ["semilogx(x, y)", 1],
  ["semilogy(x, y)", 1],
] as const;
