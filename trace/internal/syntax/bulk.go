package syntax

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// This file bounds the cost of a syntax tree, which grows with the tokens of a file and not with its bytes.

// Thinned returns the text to parse, with every offset as it was, or refuses one that is past a limit.
// In a large file the tables of numbers are blanked, since they name nothing.
func Thinned(text string) (string, error) {
	if err := limit.Parsed.Check(int64(len(text))); err != nil {
		return "", err
	}
	const large = 256 << 10
	if len(text) < large {
		return text, nil
	}
	text = withoutTables(text)
	if countTokens(text) > limit.Tokens {
		cause := fmt.Sprintf("it has more than %d words and signs", limit.Tokens)
		return "", &limit.Error{Cause: cause, Remedy: "split it"}
	}
	return text, nil
}

// isBulky reports whether a file is minified or too large to mend, which would parse it hundreds of times.
func isBulky(text string) bool { return len(text) > limit.MendFile || IsMinified(text) }

// IsMinified goes by the average length of a file's lines.
func IsMinified(text string) bool {
	const small = 16 << 10
	lines := strings.Count(text, "\n") + 1
	return len(text) > small && len(text)/lines > limit.MendLine
}

// withoutTables blanks each long run of numbers from its first comma to its last, and keeps one of the two.
func withoutTables(text string) string {
	const shortest = 64
	thinned := []byte(text)
	for at := 0; at < len(text); at++ {
		if text[at] != ',' {
			continue
		}
		end := pastNumbers(text, at)
		for i := at + 1; end-at >= shortest && i < end; i++ {
			if text[i] != '\n' {
				thinned[i] = ' '
			}
		}
		at = end - 1
	}
	return string(thinned)
}

// pastNumbers returns the offset after the last comma that only numbers part from the one at an offset.
func pastNumbers(text string, comma int) (end int) {
	for at := comma; at < len(text); at++ {
		c := text[at]
		isInNumber := ('0' <= c && c <= '9') || (IsWordByte(c) && IsWordByte(text[at-1]))
		if c == ',' {
			end = at + 1
		} else if !isInNumber && strings.IndexByte(" \t\n+-.", c) < 0 {
			break
		}
	}
	return end
}

// countTokens counts words and signs, in comments and strings too.
func countTokens(text string) (count int) {
	for at := range len(text) {
		continuesWord := at > 0 && IsWordByte(text[at]) && IsWordByte(text[at-1])
		if text[at] > ' ' && !continuesWord {
			count++
		}
	}
	return count
}
