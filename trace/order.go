package trace

import (
	"cmp"
	"strings"
)

// CompareIDs orders IDs bytewise, except that runs of digits go by value:
// REQ-2 comes before REQ-10. Only equal strings compare equal.
func CompareIDs(a, b string) int {
	// What both start with orders nothing, unless it is the start of a number.
	const stride = 16
	i := 0
	for i+stride <= min(len(a), len(b)) && a[i:i+stride] == b[i:i+stride] {
		i += stride
	}
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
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
