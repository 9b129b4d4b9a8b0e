// Turns a firing schedule into the temperature that the kiln should have now.

struct Segment
{
    double target;      // degrees Celsius
    double ratePerHour;
    int holdMinutes;
};

class Schedule
{
public:
    bool append(const Segment &segment);
    double setpoint(double minutes) const;

private:
    static constexpr int capacity = 16;
    static constexpr double ambient = 20.0;
    Segment m_segments[capacity];
    int m_count = 0;
};

static double rampMinutes(double from, const Segment &segment)
{
    const double rise = segment.target - from;
    return 60.0 * (rise < 0 ? -rise : rise) / segment.ratePerHour;
}

bool Schedule::append(const Segment &segment)
{
    if (m_count == capacity || segment.ratePerHour <= 0)
        return false;
    m_segments[m_count++] = segment;
    return true;
}

double Schedule::setpoint(double minutes) const
{
    double from = ambient;
    for (int i = 0; i < m_count; ++i) {
        const Segment &segment = m_segments[i];
        const double ramp = rampMinutes(from, segment);
        if (minutes < ramp)
            return from + (segment.target - from) * minutes / ramp;
        minutes -= ramp + segment.holdMinutes;
        if (minutes < 0)
            return segment.target;
        from = segment.target;
    }
    return ambient;
}
