package symbols

import (
	"slices"
)

// Packed is a Unit in a form that can be stored: what points at a symbol is replaced by the symbol's position.
type Packed struct {
	Unit Unit
	// Symbols holds, for each pointer in turn, its position from 1, or 0 for nil.
	Symbols []int
}

// pointers returns each place in a unit that points at one of its symbols.
func (u *Unit) pointers() []**Symbol {
	var all []**Symbol
	for i := range u.Imports {
		all = append(all, &u.Imports[i].Within)
	}
	for _, uses := range [][]Use{u.Uses, u.Words} {
		for i := range uses {
			all = append(all, &uses[i].By)
		}
	}
	for i := range u.Routes {
		all = append(all, &u.Routes[i].Handler)
	}
	return all
}

// Pack takes over the unit.
func (u *Unit) Pack() Packed {
	positions := make(map[*Symbol]int, len(u.Symbols))
	for i, symbol := range u.Symbols {
		positions[symbol] = i + 1
	}
	var p Packed
	for _, pointer := range u.pointers() {
		p.Symbols = append(p.Symbols, positions[*pointer])
		*pointer = nil
	}
	p.Unit = *u
	return p
}

// Unpack leaves the packed form as it is.
func (p Packed) Unpack() *Unit {
	u := &p.Unit
	u.Imports = slices.Clone(u.Imports)
	u.Uses = slices.Clone(u.Uses)
	u.Words = slices.Clone(u.Words)
	u.Routes = slices.Clone(u.Routes)
	for i, pointer := range u.pointers() {
		if p.Symbols[i] > 0 {
			*pointer = u.Symbols[p.Symbols[i]-1]
		}
	}
	u.byName = make(map[string]*Symbol, len(u.Symbols))
	for _, symbol := range u.Symbols {
		u.byName[symbol.Name] = symbol
	}
	return u
}
