// Package read runs the extractors over a tree, on every core. A working tree
// and a revision go through it alike, and its result does not depend on timing.
package read

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/source"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Options narrows a scan or saves it work.
type Options struct {
	// DocumentsOnly leaves out code, and documents that are in no type's files.
	DocumentsOnly bool
	// Reusable has the result remember what each file held, for use as Earlier.
	Reusable bool
	// Earlier is a reusable scan under any configuration. Files that have not changed since are not read again.
	Earlier *Result
	// Unchanged, if set, names the files that are as Earlier read them. Earlier then need not be reusable.
	Unchanged func(path string) bool
}

// Result is what a scan read, and what it could not.
type Result struct {
	Config *config.Config
	// Files is sorted by path.
	Files []*extract.File
	// Unread holds the paths that were not read, though they are not excluded.
	Unread []Unread

	byContent map[tree.File]*extract.File
	// code has compiled the queries of the languages that it met, which a later scan need not do again.
	code *source.Extractor
}

type scanner struct {
	Options
	tree      *tree.Tree
	config    *config.Config
	documents *markdown.Extractor
	code      *source.Extractor
}

// outcome is what became of one file.
type outcome struct {
	file *extract.File
	blob tree.Hash
	err  error
}

// Run scans t. It fails only if git cannot give a file of a revision.
//
// Implements: DSN-EXTRACT
func Run(t *tree.Tree, c *config.Config, options Options) (*Result, error) {
	vocabulary := marker.NewVocabulary(c)
	s := &scanner{options, t, c, markdown.NewExtractor(c, vocabulary), source.NewExtractor(c, vocabulary)}
	if options.Earlier != nil && options.Earlier.Config.Digest == c.Digest {
		s.code = options.Earlier.code
	}
	outcomes := make([]outcome, len(t.Files))
	parallel.Each(len(t.Files), func(i int) { outcomes[i] = s.scanFile(t.Files[i]) })

	result := &Result{Config: c, byContent: map[tree.File]*extract.File{}, code: s.code}
	for i, o := range outcomes {
		file := t.Files[i].Path
		switch {
		case errors.Is(o.err, tree.ErrObject):
			return nil, o.err
		case o.err != nil:
			result.addUnreadFile(file, o.err, s.isTraced(file))
		case o.file != nil:
			result.Files = append(result.Files, o.file)
			if options.Reusable {
				result.byContent[tree.File{Path: file, Blob: o.blob}] = o.file
			}
		}
	}
	for _, skip := range t.Skipped {
		s.addSkip(result, skip)
	}
	return result, nil
}

// isTraced reports whether the configuration expects items in a file.
func (s *scanner) isTraced(file string) bool {
	return s.config.Traces(file) && (config.IsMarkdown(file) || (!s.DocumentsOnly && s.code.IsSource(file)))
}

// isOtherDocument reports whether a type's files take in a document that is not Markdown.
func (s *scanner) isOtherDocument(file string) bool {
	isDocument := slices.Contains([]string{".rst", ".adoc", ".asciidoc", ".txt", ".org", ".tex", ".csv"}, strings.ToLower(path.Ext(file)))
	return isDocument && slices.ContainsFunc(s.config.Types, func(t config.Type) bool { return t.Files.Match(file) })
}

func (s *scanner) scanFile(file tree.File) (o outcome) {
	if s.config.Skips(file.Path) || (s.DocumentsOnly && !s.isTraced(file.Path)) {
		return o
	}
	if s.Earlier != nil && s.Earlier.Config.Digest == s.config.Digest {
		if o.file = s.Earlier.byContent[file]; o.file != nil {
			return o
		}
		i, found := slices.BinarySearchFunc(s.Earlier.Files, file.Path, func(f *extract.File, path string) int { return strings.Compare(f.Path, path) })
		if found && s.Unchanged != nil && s.Unchanged(file.Path) {
			return outcome{file: s.Earlier.Files[i]}
		}
	}
	text, err := s.tree.ReadText(file)
	if err != nil {
		return outcome{err: err}
	}
	// A PDF may start as text, and the first look then takes it for that. A file that the configuration names is read anyway.
	if !s.config.Traces(file.Path) && !config.IsMarkdown(file.Path) && !s.code.IsSource(file.Path) && strings.Contains(text, "\x00") {
		return outcome{err: tree.ErrBinary}
	}
	if s.Reusable {
		o.blob = tree.BlobOf(text)
	}
	if config.IsMarkdown(file.Path) {
		o.file, o.err = s.documents.Extract(file.Path, text)
	} else {
		o.file, o.err = s.code.Extract(file.Path, text)
	}
	if o.err == nil && s.isOtherDocument(file.Path) {
		o.file.Strays = s.documents.Strays(text)
	}
	if meant := s.meantDocument(file.Path); o.err == nil && meant != "" {
		s.documents.CheckMisnamed(o.file, meant, text)
	}
	return o
}
