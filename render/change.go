package render

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// This file lays out a change report as the sections that text and Markdown both print.

// section is a list under a title. One without entries is left out, unless it has something to say for that.
type section struct {
	title, ifEmpty string
	entries        []entry
}

// entry is a name, such as a path or an ID, with what is said about it.
type entry struct {
	name, about string
	details     []string
	// closing follows the details, and is not cut with them.
	closing []string
	redline []report.Edit
}

func entriesOf[T any](all []T, describe func(T) entry) []entry {
	entries := make([]entry, len(all))
	for i, each := range all {
		entries[i] = describe(each)
	}
	return entries
}

func bare(name string) entry { return entry{name: name} }

// firstOf cuts a list, and returns how many it left out.
func firstOf[T any](all []T, most int) (shown []T, leftOut int) {
	return all[:min(len(all), most)], max(len(all)-most, 0)
}

// joined lists the first few of many names.
func joined(names []string, most int) string {
	shown, more := firstOf(names, most)
	if more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), more)
	}
	return strings.Join(shown, ", ")
}

func changeSections(r *report.Change) []section {
	sections := []section{{"changed files", "none", entriesOf(r.Files, fileEntry)}, {"changed contracts", "", entriesOf(worstFirst(r.Contracts), contractEntry)}}
	if r.Traced {
		v := verdictsOf(r.Verdicts)
		sections = append(sections,
			section{"changed items", "", entriesOf(r.ItemsThatAre(report.Changed), v.touched)},
			section{"items that the changed code leads up to", "", entriesOf(r.ItemsThatAre(report.Upstream), v.touched)},
			section{"items downstream", "", entriesOf(r.ItemsThatAre(report.Downstream), v.touched)},
			section{"tests to run", noneObserved, entriesOf(r.Tests, v.touched)},
			section{"untraced source files", "", entriesOf(r.Untraced, bare)},
		)
	}
	return append(sections,
		section{"what else to check", noneObserved, entriesOf(r.Affected, func(f report.AffectedFile) entry {
			return entry{name: f.Path, about: string(f.Priority), details: f.Reasons}
		})},
		section{"packages", "", entriesOf(r.Packages, moduleEntry)},
		section{"modules, by " + r.ModulesFrom, "", entriesOf(r.Modules, moduleEntry)},
		section{"unassigned files", "", entriesOf(r.Unassigned, bare)},
		section{"boundaries crossed", "", entriesOf(r.Boundaries, dependencyEntry)},
		section{"new dependency edges", "", entriesOf(r.NewEdges, dependencyEntry)},
		section{"critical files", "", entriesOf(r.Critical, bare)},
	)
}

func requestSections(c *report.RequestCheck) []section {
	if c == nil {
		return nil
	}
	return []section{
		{"changed but not listed", "none", entriesOf(c.Unlisted, bare)},
		{"listed but untouched", "none", entriesOf(c.Untouched, bare)},
		{"affected but not yet reviewed", "none", entriesOf(c.Unreviewed, bare)},
		{"reached through changed code, and not listed", "", entriesOf(c.ThroughCode, bare)},
	}
}

func requestState(c *report.RequestCheck) string {
	state := cmp.Or(c.State, "malformed")
	if !c.Accepted {
		state += ", NOT ACCEPTED"
	}
	return state
}

func fileEntry(f report.ChangedFile) entry {
	const most = 12
	e := entry{name: f.Path, about: string(f.Status)}
	if f.Status == report.StatusAssumed {
		e.about = "no diff, taken as changed"
	}
	if f.OldPath != "" {
		e.about += " from " + f.OldPath
	}
	if f.SameCode {
		e.about += ", same code"
	}
	if f.Status != report.StatusModified && f.Status != report.StatusRenamed {
		if len(f.Symbols) > 0 {
			e.about += ", " + count(len(f.Symbols), "symbol")
		}
		return e
	}
	for _, status := range []report.Status{report.StatusModified, report.StatusAdded, report.StatusDeleted} {
		var names []string
		for _, symbol := range f.Symbols {
			if symbol.Status == status {
				names = append(names, symbol.Name)
			}
		}
		if f.TopLevel && status == report.StatusModified {
			names = slices.Insert(names, 0, "top-level code")
		}
		if len(names) > 0 {
			e.details = append(e.details, fmt.Sprintf("%s: %s", status, joined(names, most)))
		}
	}
	return e
}

func (v verdicts) touched(item report.TouchedItem) entry {
	parts := []string{item.Title, Kind(item.Item), placeOf(item.Item), v[item.Ref()]}
	because := item.Because
	if item.Relation == report.Upstream {
		because = "from " + because
	}
	e := entry{name: item.Name(), details: []string{because}, redline: item.Redline}
	e.about = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
	if c := item.Change; c != nil && c.Before != nil && c.After != nil {
		links := func(what string, links []*trace.Link) {
			for _, link := range links {
				e.details = append(e.details, fmt.Sprintf("link %s: %s %s", what, link.Kind, link.Upstream()))
			}
		}
		links("added", c.Linked)
		links("removed", c.Unlinked)
		if c.Moved {
			e.details = append(e.details, "was in "+c.Before.Path)
		}
	}
	return e
}

func moduleEntry(m report.Module) entry {
	return entry{name: m.Name, about: count(m.Files, "file") + " · " + cmp.Or(strings.Join(m.Owners, ", "), "no owner")}
}

func dependencyEntry(d report.Dependency) entry {
	return entry{name: d.From + " → " + d.To, about: fmt.Sprintf("%s · %s:%d imports %s", d.Between, d.Path, d.Line, d.Imported)}
}

// abridged puts a redline on one line, with a few words kept around each change and at most so many words in all.
func abridged(edits []report.Edit, most int) []report.Edit {
	const context = 8
	var short []report.Edit
	for i, edit := range edits {
		words := edit.Words()
		head, tail := min(i, 1)*context, min(len(edits)-1-i, 1)*context
		if edit.Kind == report.Kept && len(words) > head+tail+context {
			words = slices.Concat(words[:head], []string{" …"}, words[len(words)-tail:])
		}
		words, cut := firstOf(words, most)
		text := strings.Join(words, "")
		short = append(short, report.Edit{Kind: edit.Kind, Text: spaces.ReplaceAllString(text, " ")})
		if most -= len(words); cut > 0 {
			return append(short, report.Edit{Kind: report.Kept, Text: " … (cut here)"})
		}
	}
	return short
}

var spaces = regexp.MustCompile(`\s+`)

// marked writes a redline between the signs of a format.
func marked(edits []report.Edit, quote func(string) string, del, ins [2]string) string {
	var line strings.Builder
	for _, edit := range edits {
		text := strings.TrimLeft(edit.Text, " ")
		switch space := edit.Text[:len(edit.Text)-len(text)]; {
		case text == "":
		case edit.Kind == report.Deleted:
			line.WriteString(space + del[0] + quote(text) + del[1])
		case edit.Kind == report.Inserted:
			line.WriteString(space + ins[0] + quote(text) + ins[1])
		default:
			line.WriteString(space + quote(text))
		}
	}
	return strings.TrimSpace(line.String())
}

// Sides says what was compared: "the working tree against HEAD".
func Sides(c report.Compared) string {
	later := cmp.Or(c.To, "the working tree")
	if c.Staged {
		later = "the index"
	}
	switch {
	case c.Against == "":
		return later + ", with no commit to compare with"
	case c.MergeBase:
		return later + " against its merge base with " + c.Against
	}
	return later + " against " + c.Against
}

func historyLine(h report.HistoryRead) string {
	line := "history: " + count(h.Changes, "change") + " used"
	if h.Since != "" {
		line += " since " + h.Since
	}
	if h.Bulk > 0 {
		line += ", " + count(h.Bulk, "bulk change") + " left out"
	}
	return line
}

func changeTotals(r *report.Change) string {
	totals := fmt.Sprintf("files: %d · modules: %d · items: %d · tests: %d · to check: %d · tier: %s",
		len(r.Files), len(r.Modules), len(r.Items), len(r.Tests), len(r.Affected), r.Tier)
	if len(r.Contracts) > 0 {
		totals += " · contracts: " + strings.Join(contractTotals(r.Contracts), ", ")
	}
	if len(r.Failures) > 0 {
		return totals + " — FAILED"
	}
	return totals
}

const untracedRepository = "no traced item was found, so there is no trace impact"
