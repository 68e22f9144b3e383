package infusion

// threshold is in kPa.
const threshold = 100

// Monitor watches the pressure in the line.
//
// Implements: DSN-3
type Monitor struct{ alarm bool }

// Read takes a pressure in kPa, and reports whether the alarm is on.
func (m *Monitor) Read(pressure int) bool {
	m.alarm = m.alarm || pressure >= threshold
	return m.alarm
}

// Clear is the nurse's answer to the alarm.
func (m *Monitor) Clear() { m.alarm = false }
