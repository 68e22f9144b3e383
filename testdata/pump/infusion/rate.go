// Package infusion holds the decisions of the pump, apart from its hardware.
package infusion

// CareArea limits the rate, in mL/h.
//
// Implements: DSN-1
type CareArea struct{ lowest, highest int }

// Adult is the care area of a general ward.
func Adult() CareArea { return CareArea{lowest: 1, highest: 999} }

// Child is the care area of a children's ward.
func Child() CareArea { return CareArea{lowest: 1, highest: 100} }

// Allows reports whether the motor may run at a rate.
func (a CareArea) Allows(rate int) bool { return a.lowest <= rate && rate <= a.highest }
