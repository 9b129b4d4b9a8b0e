% Simulates a steel bar that cools from one end.
nodes = 14;
steps = 40;
fourier = 0.4;
celsius = 420 * ones (steps, nodes);
celsius(:, 1) = 20;
for n = 2:steps
  before = celsius(n - 1, :);
  celsius(n, 2:end-1) = before(2:end-1) + fourier * diff (before, 2);
  celsius(n, end) = celsius(n, end - 1);
endfor
hottest = max (celsius(end, :))
profile_mm = [5 * (0:nodes - 1); celsius(end, :)]'
