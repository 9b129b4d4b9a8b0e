% Estimates the damping of a footbridge deck from one ring-down test.

%% The record
rate = 200;                       % samples a second
t = (0:1/rate:12)';
natural = 1.85;                   % hertz
zeta = 0.021;
omega = 2 * pi * natural;
accel = 0.8 * exp (-zeta * omega * t) .* sin (omega * t);
accel += 0.02 * sin (2 * pi * 11.3 * t);

%% One peak for each cycle
cycle = round (rate / natural);
count = floor (numel (t) / cycle);
peaks = zeros (count, 3);
for k = 1:count
  span = (k - 1) * cycle + (1:cycle);
  [top, at] = max (accel(span));
  peaks(k, :) = [k, t(span(at)), top];
endfor

%% The logarithmic decrement
coeffs = polyfit (peaks(:, 1), log (peaks(:, 3)), 1);
decrement = -coeffs(1);
damping = decrement / sqrt (4 * pi^2 + decrement^2);
settling = 4 / (damping * omega);

%% The verdict
if (damping < 0.015)
  verdict = "add a tuned damper";
else
  verdict = "within the comfort limit";
endif
printf ("Damping %.2f%%, settles in %.1f s: %s\n", 100 * damping, settling, verdict);
