// Package cut takes apart names and paths.
package cut

import (
	"iter"
	"path"
	"strings"
)

// Before returns text up to the first of some characters.
func Before(text, characters string) string {
	if i := strings.IndexAny(text, characters); i >= 0 {
		return text[:i]
	}
	return text
}

// Last is strings.Cut at the last separator. Without one, all of text is the tail.
func Last(text, separator string) (head, tail string) {
	if i := strings.LastIndex(text, separator); i >= 0 {
		return text[:i], text[i+len(separator):]
	}
	return "", text
}

// Around yields the text before and after each place where a word stands. An empty word stands nowhere.
func Around(text, word string) iter.Seq2[string, string] {
	return func(yield func(before, after string) bool) {
		for end := 0; word != ""; {
			found := strings.Index(text[end:], word)
			if found < 0 {
				return
			}
			start := end + found
			end = start + len(word)
			if !yield(text[:start], text[end:]) {
				return
			}
		}
	}
}

// Tails yields "a/b/c", "b/c" and "c".
func Tails(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := name; rest != "" && yield(rest); {
			_, rest, _ = strings.Cut(rest, "/")
		}
	}
}

// Upward yields a file's folder and each above it, ending with ".".
func Upward(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(file); yield(folder) && folder != "."; {
			folder = path.Dir(folder)
		}
	}
}
