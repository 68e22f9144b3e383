package infusion

// DutyCycle returns the buzzer's drive in percent, for a loudness setting from 0 to 10.
//
// Implements: DSN-4
func DutyCycle(setting int) int {
	const floor, step = 20, 3
	return floor + step*min(max(setting, 0), 10)
}
