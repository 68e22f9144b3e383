package request

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// This file reads and writes the list at the end of a request. Each entry stands alone, so that a merge may
// put them in any order. Text that is no whole entry is part of what the request says.

// Signatures is what tracemark has recorded in a request.
type Signatures struct {
	// Acceptances is sorted by date.
	Acceptances []Signed
	Closings    []Closing
}

// Holds reports whether each of some earlier signatures is still there, as it was.
func (s Signatures) Holds(earlier Signatures) bool {
	for _, accepted := range earlier.Acceptances {
		if !slices.Contains(s.Acceptances, accepted) {
			return false
		}
	}
	for _, old := range earlier.Closings {
		if !slices.ContainsFunc(s.Closings, func(c Closing) bool { return c.Signed == old.Signed && c.Repo == old.Repo }) {
			return false
		}
	}
	return true
}

// Signed is a signature, with the Meaning that the request had then.
type Signed struct {
	report.Signature
	Meaning string
}

// Closing ends a request in one repository.
type Closing struct {
	Signed
	// Repo is the repository's name, and Baseline its latest tag then. Either may be "".
	Repo, Baseline string
	Finals         []Final
	// byItem holds the Finals of a closing that was read.
	byItem map[string][]Final
}

// Of returns the wordings of one item, or the weakened settings.
func (c *Closing) Of(id string) []Final { return c.byItem[label(id)] }

// Final is the wording that came of a request.
type Final struct {
	// Item is a stable ID, or the configuration's name for a setting that was weakened.
	Item string
	// Note is for people: the item's title, or the setting.
	Note   string
	Digest string
	// Authors wrote the edit.
	Authors []string
}

const (
	title   = "Signed with tracemark"
	heading = "## " + title

	// A space in a pattern stands for any white space, since formatters wrap lines.
	entryStart = `(?m)^\x20{0,3}[-*+] `
	quoted     = "`([^`]*)`"
	person     = `[^<>\x60]*<[^<>]*>`
	signer     = `by (` + person + `) on (\d{4}-\d\d-\d\dT[\d:]{8}Z)`
	digest     = `as (sha256:[0-9a-f]{64}|` + wording.Removed + `)`
	repository = `(?: in ` + quoted + `)?`
)

func spaced(pattern string) string { return strings.ReplaceAll(pattern, " ", `[\s\p{Zs}]+`) }

var (
	headingLine   = lazy.Regexp(spaced(`(?m)^(?:#+ ` + title + `[\x20#]*|` + title + `\x20*\n[-=]+\x20*)$`))
	acceptedEntry = lazy.Regexp(spaced(entryStart + `Accepted ` + signer + ` ` + digest))
	closedEntry   = lazy.Regexp(
		spaced(entryStart + `Closed` + repository + `(?: since ` + quoted + `)? ` + signer + ` ` + digest),
	)
	finalEntry = lazy.Regexp(
		spaced(entryStart + `Final` + repository + `: ` + quoted + `(?: \(` + quoted + `\))? ` + digest +
			`((?:, written by ` + person + `)*)`),
	)
	finalAuthor = lazy.Regexp(spaced(`, written by (` + person + `)`))
)

// cutSignatures returns a request's text with blank lines in place of its signatures.
func cutSignatures(text string) (rest string, s Signatures) {
	at := headingLine().FindStringIndex(text)
	if at == nil {
		return text, s
	}
	rest = text[at[1]:]
	cut := func(entry *lazy.Pattern) (matches [][]string) {
		rest = entry.ReplaceAllStringFunc(rest, func(written string) string {
			matches = append(matches, entry.FindStringSubmatch(written))
			return strings.Repeat("\n", strings.Count(written, "\n"))
		})
		return matches
	}
	for _, m := range cut(acceptedEntry()) {
		s.Acceptances = append(s.Acceptances, signedAs(m[1:]))
	}
	slices.SortStableFunc(s.Acceptances, func(a, b Signed) int { return strings.Compare(a.Date, b.Date) })
	finals := map[string][]Final{}
	for _, m := range cut(finalEntry()) {
		final := Final{Item: label(m[2]), Note: label(m[3]), Digest: m[4]}
		for _, author := range finalAuthor().FindAllStringSubmatch(m[5], -1) {
			final.Authors = append(final.Authors, unescaped(author[1]))
		}
		finals[label(m[1])] = append(finals[label(m[1])], final)
	}
	for _, m := range cut(closedEntry()) {
		repo := label(m[1])
		closing := Closing{
			Signed:   signedAs(m[3:]),
			Repo:     repo,
			Baseline: m[2],
			Finals:   finals[repo],
			byItem:   map[string][]Final{},
		}
		for _, final := range closing.Finals {
			closing.byItem[final.Item] = append(closing.byItem[final.Item], final)
		}
		s.Closings = append(s.Closings, closing)
	}
	return text[:at[0]] + rest, s
}

// signedAs takes who, when and what.
func signedAs(parts []string) Signed {
	return Signed{report.Signature{By: unescaped(parts[0]), Date: parts[1]}, parts[2]}
}

// label makes any text fit between backticks, on one line.
func label(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "'")), " ")
}

var (
	markup = lazy.Regexp(`[\\*_\[\]&~]`)
	escape = lazy.Regexp(`\\([[:punct:]])`)
)

// escaped keeps a person's name from being read as Markdown.
func escaped(person string) string {
	name, address, _ := strings.Cut(label(person), "<")
	return markup().ReplaceAllString(name, `\$0`) + "<" + address
}

func unescaped(person string) string { return escape().ReplaceAllString(label(person), "$1") }

func (s Signed) words() string {
	return fmt.Sprintf("by %s on %s as %s", escaped(s.By), s.Date, s.Meaning)
}

func (s Signatures) entries() string {
	var text strings.Builder
	optional := func(format, value string) string {
		if value == "" {
			return ""
		}
		return fmt.Sprintf(format, label(value))
	}
	for _, accepted := range s.Acceptances {
		fmt.Fprintf(&text, "- Accepted %s\n", accepted.words())
	}
	for _, closing := range s.Closings {
		repo := optional(" in `%s`", closing.Repo)
		fmt.Fprintf(&text, "- Closed%s%s %s\n", repo, optional(" since `%s`", closing.Baseline), closing.words())
		for _, final := range closing.Finals {
			fmt.Fprintf(&text, "- Final%s: `%s`%s as %s", repo, label(final.Item), optional(" (`%s`)", final.Note), final.Digest)
			for _, author := range final.Authors {
				fmt.Fprintf(&text, ", written by %s", escaped(author))
			}
			text.WriteString("\n")
		}
	}
	return text.String()
}

// withSignatures adds entries to the end of a request's text.
func withSignatures(text string, s Signatures) string {
	text = strings.TrimRight(text, "\n") + "\n"
	if !headingLine().MatchString(text) {
		text += "\n" + heading + "\n\n"
	}
	return text + s.entries()
}

// withState puts another value in a request's State.
func withState(text string, state trace.Field, value string) string {
	start := 0
	for range state.Line - 1 {
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	// Emphasis may stand within the value, and its first word is then all that can be found.
	first, _, _ := strings.Cut(state.Value, " ")
	for _, written := range []string{state.Value, first} {
		// As runes, bytes that are not UTF-8 match too.
		pattern, err := regexp.Compile(spaced(regexp.QuoteMeta(string([]rune(written)))))
		if err != nil {
			continue // It is too long to be a state.
		}
		if at := pattern.FindStringIndex(text[start:]); at != nil {
			return text[:start+at[0]] + value + text[start+at[1]:]
		}
	}
	return text
}

func (p parser) meaningOf(text string) string {
	text = ident.Clean(text)
	return wording.OfText(p.markdown.Canonical(text) + "\x00" + p.markdown.CellPlaces(text))
}
