// Package read runs the extractors over a tree, on every core. A working tree
// and a revision go through it alike, and its result does not depend on timing.
package read

import (
	"errors"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lang/pytest"
	"github.com/tracemark/tracemark/trace/internal/read/code"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Options narrows a scan or saves it work.
type Options struct {
	// DocumentsOnly leaves out code, and documents that are in no type's files.
	DocumentsOnly bool
	// Reusable has the result remember what each file held, for use as Earlier.
	Reusable bool
	// Earlier is a reusable scan. If its configuration is the same, no file with the same text is extracted again.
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

	// blobs holds the content of each of Files. It is zero where that was not worked out.
	blobs          []tree.Hash
	pytestSettings string
	// scanner is kept for [Result.With].
	scanner *scanner
}

type scanner struct {
	Options
	*Documents
	tree *tree.Tree
	code *code.Extractor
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
	python := openPython(t, options)
	earlier := options.Earlier
	if earlier == nil || earlier.Config.Digest != c.Digest || earlier.pytestSettings != python.Settings() {
		options.Earlier = &Result{}
	}
	s := &scanner{
		Options:   options,
		Documents: NewDocuments(c, vocabulary),
		tree:      t,
		code:      code.NewExtractor(c, vocabulary, python),
	}
	outcomes := make([]outcome, len(t.Files))
	parallel.Each(len(t.Files), func(i int) { outcomes[i] = s.scanFile(t.Files[i]) })

	result := &Result{
		Config:         c,
		pytestSettings: python.Settings(),
		scanner:        s,
	}
	for i, o := range outcomes {
		file := t.Files[i].Path
		switch {
		case errors.Is(o.err, tree.ErrObject):
			return nil, o.err
		case o.err != nil:
			result.addUnreadFile(file, o.err, s.isTraced(file) || (c.Names(file) && !isMedia(file)))
		case o.file != nil:
			result.Files = append(result.Files, o.file)
			result.blobs = append(result.blobs, o.blob)
		}
	}
	for _, skip := range t.Skipped {
		s.addSkip(result, skip)
	}
	// A server keeps its last result, which must not keep all those before it.
	s.Earlier = &Result{}
	s.Unchanged = nil
	return result, nil
}

// openPython reads what decides which Python functions are tests.
func openPython(t *tree.Tree, options Options) *pytest.Project {
	var paths []string
	for _, file := range t.Files {
		if pytest.Needs(file.Path) && !options.DocumentsOnly {
			paths = append(paths, file.Path)
		}
	}
	return pytest.Open(paths, func(path string) string {
		// What cannot be read says nothing. The scan itself reports that.
		text, _ := t.ReadPath(path)
		return text
	})
}

// isTraced reports whether the configuration expects items in a file.
func (s *scanner) isTraced(file string) bool {
	return HoldsItems(s.config, file) ||
		(s.config.TracesCode(file) && (config.IsMarkdown(file) || (!s.DocumentsOnly && lang.IsSource(file))))
}

// isAccounted reports whether every ID in a file must be declared. A type without files names all but code.
func (s *scanner) isAccounted(file string) bool {
	isCode := lang.IsSource(file) || (s.config.TracesCode(file) && !IsDocument(s.config, file))
	return s.config.Names(file) || (!isCode && s.config.MayDeclareIn(file))
}

func (s *scanner) scanFile(file tree.File) outcome {
	if s.config.Skips(file.Path) || (s.DocumentsOnly && !s.isTraced(file.Path)) {
		return outcome{}
	}
	earlier := s.Earlier.outcomeOf(file.Path)
	if earlier.file != nil && (earlier.holds(file.Blob) || (s.Unchanged != nil && s.Unchanged(file.Path))) {
		return earlier
	}
	isDocument := IsDocument(s.config, file.Path)
	if tree.IsPacked(file.Path) && !isDocument {
		return outcome{err: tree.ErrBinary}
	}
	text, err := s.tree.ReadText(file)
	if err != nil {
		return outcome{err: err}
	}
	// A PDF may start as text, and the first look then takes it for that. A file that is expected is read anyway.
	isExpected := s.config.TracesCode(file.Path) || isDocument || lang.IsSource(file.Path)
	if !isExpected && (strings.Contains(text, "\x00") || strings.HasPrefix(text, "%PDF-")) {
		return outcome{err: tree.ErrBinary}
	}
	if s.Reusable {
		file.Blob = tree.BlobOf(text)
	}
	if earlier.holds(file.Blob) {
		return earlier
	}
	extracted, err := s.extract(file.Path, text)
	return outcome{file: extracted, blob: file.Blob, err: err}
}

// outcomeOf returns what another scan can use of a file, which may be nothing.
func (r *Result) outcomeOf(path string) outcome {
	i, found := r.search(path)
	if !found || r.Files[i].RestsOnOthers || i >= len(r.blobs) {
		return outcome{}
	}
	return outcome{file: r.Files[i], blob: r.blobs[i]}
}

func (o outcome) holds(blob tree.Hash) bool { return !blob.IsZero() && o.blob == blob }
