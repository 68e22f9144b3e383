package trace

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"strings"
)

// CompareIDs orders IDs bytewise, except that runs of digits go by value:
// REQ-2 comes before REQ-10. Only equal strings compare equal.
func CompareIDs(a, b string) int {
	// What both start with orders nothing, unless it is the start of a number.
	i := commonStart(a, b)
	for i > 0 && isDigit(a[i-1]) {
		i--
	}
	j := i
	for i < len(a) && j < len(b) {
		if !isDigit(a[i]) || !isDigit(b[j]) {
			if a[i] != b[j] {
				return cmp.Compare(a[i], b[j])
			}
			i, j = i+1, j+1
			continue
		}
		var x, y string
		x, i = number(a, i)
		y, j = number(b, j)
		if len(x) != len(y) {
			return cmp.Compare(len(x), len(y))
		}
		if x != y {
			return strings.Compare(x, y)
		}
	}
	if order := cmp.Compare(len(a)-i, len(b)-j); order != 0 {
		return order
	}
	return strings.Compare(a, b)
}

// commonStart returns how many bytes two texts start with alike. It takes eight at a time, since IDs of code are long.
func commonStart(a, b string) (length int) {
	const stride = 8
	for ; len(a) >= stride && len(b) >= stride; a, b = a[stride:], b[stride:] {
		difference := binary.LittleEndian.Uint64([]byte(a[:stride])) ^ binary.LittleEndian.Uint64([]byte(b[:stride]))
		if difference != 0 {
			return length + bits.TrailingZeros64(difference)/stride
		}
		length += stride
	}
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		length++
	}
	return length
}

// number returns the digits at s[start:] less their leading zeros, and where they end.
func number(s string, start int) (digits string, end int) {
	for start < len(s) && s[start] == '0' {
		start++
	}
	end = start
	for end < len(s) && isDigit(s[end]) {
		end++
	}
	return s[start:end], end
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// CompareItems orders items by ID, then by repository.
func CompareItems(a, b *Item) int {
	if order := CompareIDs(a.ID, b.ID); order != 0 {
		return order
	}
	return strings.Compare(a.Repo, b.Repo)
}
