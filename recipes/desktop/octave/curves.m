% Draws the bar's temperature at every fifth step.
figure ("resize", "off", "position", [560, 80, 1260, 1080]);
plot (celsius(5:5:end, :)', "linewidth", 2);
xlabel ("Node");
ylabel ("Degrees Celsius");
title ("A cooling steel bar");
set (gca, "fontsize", 18);
drawnow ();
