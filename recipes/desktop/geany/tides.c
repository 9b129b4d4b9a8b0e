/* Predicts the height of the tide from a harbour's harmonic constants. */
#include <math.h>
#include <stdio.h>

#define MEAN_LEVEL 2.84
#define COUNT 4

typedef struct {
	const char *name;
	double amplitude; /* metres */
	double speed;     /* degrees an hour */
	double phase;
} Constituent;

static const Constituent harbour[COUNT] = {
	{"M2", 1.62, 28.984, 141.0},
	{"S2", 0.55, 30.000, 183.5},
	{"N2", 0.31, 28.440, 122.8},
	{"K1", 0.09, 15.041, 74.2},
};

static double radians(double degrees)
{
	return degrees * M_PI / 180.0;
}

static double height_at(double hours)
{
	double height = MEAN_LEVEL;
	for (int i = 0; i < COUNT; i++)
		height += harbour[i].amplitude * cos(radians(harbour[i].speed * hours - harbour[i].phase));
	return height;
}

int main(void)
{
	for (int hour = 0; hour < 24; hour++)
		printf("%02d:00  %.2f m\n", hour, height_at(hour));
	return 0;
}
