// Package markdown finds document items in Markdown. Each way of declaring an
// item has a file of its own, and all of them give the same model.
package markdown

import (
	"fmt"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// Extractor reads documents under one configuration. It is safe for concurrent use.
type Extractor struct {
	config     *config.Config
	vocabulary *marker.Vocabulary
	// planVocabulary is that of code, for documents that count as components.
	planVocabulary *marker.Vocabulary
	// ofType holds the vocabulary of each type's items.
	ofType map[string]*marker.Vocabulary
	// ids holds the families that documents here can declare.
	ids    ident.Set
	parser limit.Markdown
	// spareLines holds the memory of documents' lines, for the next to use again.
	spareLines *sync.Pool
}

// NewExtractor returns an extractor for the types of c.
func NewExtractor(c *config.Config, vocabulary *marker.Vocabulary) *Extractor {
	e := &Extractor{
		config: c, vocabulary: vocabulary.ForItems(), planVocabulary: vocabulary.ForTypes(c, trace.TypeComponent),
		parser: limit.NewMarkdown(), spareLines: &sync.Pool{New: func() any { return new([]line) }},
		ofType: map[string]*marker.Vocabulary{}, ids: c.IDs(),
	}
	for _, t := range c.Types {
		e.ofType[t.Name] = e.vocabulary.ForTypes(c, t.Name)
	}
	return e
}

// Extract reads one document, whose lines end in "\n". It fails only past a limit.
//
// Implements: DSN-EXTRACT
func (e *Extractor) Extract(path, text string) (*extract.File, error) {
	d := e.parse(path, words.Valid(text))
	defer e.spareLines.Put(new(d.lines[:0]))
	if d.limitErr != nil {
		return nil, d.limitErr
	}
	d.readSections()
	d.checkHiddenBlocks()
	d.checkEncoding(text)
	return d.file, d.limitErr
}

// document is one file while it is being read.
type document struct {
	*Extractor
	file *extract.File
	source
	// limitErr is set if the document is past a limit.
	limitErr error
	front    frontMatter
	lines    []line
	// hidden holds the blocks that keep their content from being read as Markdown.
	hidden []hiddenBlock
	// figures holds the images that it shows, by line, less those that a log has as evidence of a run.
	figures []trace.Figure
	// unlocated holds the figures whose files only a build could find.
	unlocated []trace.Figure
	// traced is set when some type's files include this one.
	traced bool
	// isPlan is set if the document is linked as a whole, as a task list among the components is.
	isPlan bool
	// kiro, tracey and openSpec are the types of those styles whose files include this one, or nil.
	kiro, tracey, openSpec *config.Type
	// isPlainText is set for a file that is no Markdown.
	isPlainText bool
	// comments holds the lines of its HTML comments.
	comments []marker.Line
	// marked holds the lines of the items that another format has marked.
	marked []extract.Lines
	// declared holds what declared_by finds, by line.
	declared map[int]declaredLine
	// definitions holds the line of each link definition and footnote, by lower-case label. It is filled on first use.
	definitions map[string]int
}

func (e *Extractor) parse(path, text string) *document {
	d := &document{Extractor: e, file: &extract.File{Path: path}}
	d.limitErr = limit.Parsed.Check(int64(len(text)))
	if d.limitErr != nil {
		return d
	}
	d.source = newSource(text)
	d.limitErr = d.checkIDCount()
	if d.limitErr != nil {
		return d
	}
	for i := range e.config.Types {
		if t := &e.config.Types[i]; t.Holds(path) {
			d.traced = true
			switch t.Style {
			case config.StyleKiro:
				d.kiro = t
			case config.StyleTracey:
				d.tracey = t
			case config.StyleOpenSpec:
				d.openSpec = t
			}
		}
	}
	d.isPlan = !d.traced && e.config.Code.Components.Match(path)
	d.front = readFrontMatter(d.source)
	d.findDeclaredLines()
	d.flatten()
	return d
}

// checkIDCount spares the survey, to which far more looks like an ID than to any configuration.
func (d *document) checkIDCount() error {
	// An ID and the sign after it take two bytes at least.
	if len(d.text) <= 2*limit.IDs || d.config.IsSurvey {
		return nil
	}
	count := 0
	for at := range d.vocabulary.IDs().All(d.text) {
		count++
		if count > limit.IDs {
			cause := fmt.Sprintf("it writes more than %d IDs", limit.IDs)
			return &limit.Error{Line: d.lineAt(at), Cause: cause, Remedy: "split it"}
		}
	}
	return nil
}

// typeOf returns the type of an ID, preferring one whose files include this document.
func (d *document) typeOf(id string) string {
	elsewhere := ""
	for i := range d.config.Types {
		switch t := &d.config.Types[i]; {
		case t.ID == nil || !t.ID.Matches(id):
		case t.Holds(d.file.Path):
			return t.Name
		case elsewhere == "":
			elsewhere = t.Name
		}
	}
	return elsewhere
}

func (d *document) report(code codes.Code, line int, id string, text finding.Text, fix string) {
	d.file.Findings = append(d.file.Findings, finding.At(code, d.file.Path, line, id, text, fix))
}

// Field returns the first field with that name, in any letter case.
func Field(fields []trace.Field, name string) (trace.Field, bool) {
	for _, field := range fields {
		if words.Same(field.Name, name) {
			return field, true
		}
	}
	return trace.Field{}, false
}
