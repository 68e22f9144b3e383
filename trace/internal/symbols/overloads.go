package symbols

import (
	"bytes"
	"slices"
)

// overloadStart is where a definition begins, with the position of its symbol plus one.
type overloadStart struct {
	offset int
	symbol int32
}

// overloadStarts returns those of the symbols that have several definitions, in the order of the file.
func (r *unitReader) overloadStarts() (starts []overloadStart) {
	for i, symbol := range r.Symbols {
		if spans := r.spansOf[symbol]; len(spans) > 1 {
			for _, span := range spans {
				starts = append(starts, overloadStart{span.Start, int32(i + 1)})
			}
		}
	}
	slices.SortStableFunc(starts, func(a, b overloadStart) int { return a.offset - b.offset })
	return starts
}

// addOverloads divides a symbol's code at the starts of its definitions.
func (r *unitReader) addOverloads(symbol *Symbol, code []byte, cuts []int) {
	ends := append(slices.Clone(cuts), len(code))[1:]
	for i, start := range cuts {
		span, own := r.spansOf[symbol][i], bytes.TrimLeft(code[start:ends[i]], " ")
		symbol.Overloads = append(symbol.Overloads, Overload{
			FirstLine: r.LineAt(span.Start), LastLine: r.LineAt(max(span.End-1, span.Start)), Digest: sum(own),
		})
	}
}
