package resolve

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// account reports each ID that is neither declared, nor a link, nor a mention of a declared item.
//
// Implements: DSN-ACCOUNT
func (l *linker) account(files []*extract.File) {
	reported := sync.OnceValue(func() map[trace.Ref]bool { return l.reportedIDs(files) })
	isName := map[string]bool{}
	for _, file := range files {
		for _, name := range file.Names {
			isName[name] = true
		}
	}
	for _, file := range files {
		for _, word := range file.Words {
			if !isName[word.ID] && !l.isKnown(word, file.Path) && !reported()[trace.Ref{Repo: file.Path, ID: word.ID}] {
				l.findings = append(l.findings, undeclared(word, file.Path))
			}
		}
		for _, name := range file.NonTests {
			isDeclared := func(id string) bool { return len(l.catalog.find(id)) > 0 }
			if slices.ContainsFunc(l.catalog.identifiers().in(name.Name), isDeclared) {
				l.findings = append(l.findings, name.Finding)
			}
		}
	}
	l.reportTags(files)
}

// reportedIDs returns the IDs that have a finding already, each with the path of its file in the place of a repository.
func (l *linker) reportedIDs(files []*extract.File) map[trace.Ref]bool {
	reported := map[trace.Ref]bool{}
	add := func(findings []trace.Finding) {
		for _, f := range findings {
			reported[trace.Ref{Repo: f.Path, ID: path.Base(f.ID)}] = true
		}
	}
	add(l.findings)
	add(l.faults)
	for _, file := range files {
		add(file.Findings)
	}
	return reported
}

// isKnown reports whether a word is an item of this repository or of a source.
// In a folder with IDs of its own, it must be of that folder, as a citation must.
func (l *linker) isKnown(word extract.Word, file string) bool {
	folder := ""
	if word.Folder == "" {
		folder = l.scopeOf(file)
	}
	isInReach := func(item *trace.Item) bool {
		own := l.catalog.folderOf[item]
		return own == "" || folder == "" || own == folder
	}
	return slices.ContainsFunc(l.catalog.find(word.ID), isInReach) ||
		slices.ContainsFunc(l.sources, func(s Source) bool {
			return s.Owns != nil && s.Owns.Matches(word.ID) && (s.Catalog == nil || len(s.Catalog.find(word.ID)) > 0)
		})
}

func undeclared(word extract.Word, file string) trace.Finding {
	const byPattern = "describe its form under declared_by"
	var found trace.Finding
	switch {
	case word.Leads:
		found = finding.At(codes.UnreadDeclaration, file, word.Line, word.ID,
			finding.KeyUnreadForm.Say(
				"%s stands here as if declared, but not in a form that is read, and is declared nowhere else", word.ID),
			fmt.Sprintf(`in a Markdown file, start a heading with it ("## %s — Title"), or %s`, word.ID, byPattern))
	case word.InName:
		found = finding.At(codes.UndeclaredID, file, word.Line, word.ID,
			finding.Say("%s is in this file's name, and is declared nowhere", word.ID),
			"declare it, or rename the file")
	default:
		found = finding.At(codes.UndeclaredID, file, word.Line, word.ID,
			finding.Say("%s stands here, and is declared nowhere", word.ID),
			"correct it or declare it; if this is its declaration, "+byPattern+"; if it is an example, waive this")
	}
	found.Sheet = word.Sheet
	found.Setting = finding.Exclusion(
		"the IDs in "+file+" are declared nowhere, or in a form that needs declared_by",
		file,
	)
	return found
}

// reportTags reports each unknown tag that introduces a declared ID, where it first does.
func (l *linker) reportTags(files []*extract.File) {
	type use struct {
		extract.Tag
		path  string
		count int
	}
	var uses []*use
	bySpelling := map[string]*use{}
	for _, file := range files {
		for _, tag := range file.Tags {
			key := words.Key(tag.Spelling)
			if !l.isKnown(extract.Word{Target: tag.Target}, file.Path) {
				continue
			}
			if bySpelling[key] == nil {
				bySpelling[key] = &use{Tag: tag, path: file.Path}
				uses = append(uses, bySpelling[key])
			}
			bySpelling[key].count++
		}
	}
	for _, u := range uses {
		at := trace.Place{Path: u.path, Sheet: u.Sheet, Line: u.Line}
		l.findings = append(l.findings, finding.In(
			codes.UnknownTag,
			at,
			u.Spelling,
			finding.Say("%q spells no link, so %s is not linked; it stands before an ID in %s",
				u.Spelling, u.ID, words.Count(u.count, "place")),
			fmt.Sprintf(
				"add spellings: [%q] to the link that it stands for, or waive this if it only mentions",
				u.Spelling,
			),
		))
	}
}
