package read

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// This file chooses the readers of one file.

func (s *scanner) extract(path, text string) (*extract.File, error) {
	isWatched := s.isTraced(path) || s.config.Names(path)
	if isPointer(text) && isWatched {
		return nil, errPointer
	}
	var page *convert.Page
	var err error
	// An item of Doorstop whose name is mistyped is an item still.
	if config.IsMarkdown(path) || isConverted(s.config, path) || (convert.IsYAML(path) && s.config.Names(path)) {
		page, err = s.page(path, text)
	}
	var file *extract.File
	switch {
	case err != nil:
	case page != nil:
		file, err = s.extractConverted(path, text, page)
	case config.IsMarkdown(path):
		file, err = s.markdown.Extract(path, text)
	default:
		file, err = s.extractOther(path, text)
	}
	if err != nil {
		return nil, err
	}
	if page == nil && s.isAccounted(path) {
		s.noteWords(file, text)
	}
	if isWatched && !tree.IsPacked(path) {
		checkConflicts(file, text)
	}
	return file, nil
}

// extractConverted also reads the comments of a document as those of code, where it may be a component too.
func (s *scanner) extractConverted(path, text string, page *convert.Page) (*extract.File, error) {
	if page.IsOwnExport && !s.config.Names(path) {
		return &extract.File{Path: path}, nil
	}
	file, err := s.extractPage(path, page, s.isAccounted(path))
	isComponent := s.config.TracesCode(path) || !s.config.Names(path)
	if err != nil || !isComponent || config.IsMarkdown(path) || tree.IsPacked(path) {
		return file, err
	}
	asCode, err := s.code.Extract(path, text)
	if err != nil {
		return nil, err
	}
	file.Declarations = slices.DeleteFunc(
		file.Declarations,
		func(d extract.Declaration) bool { return d.Item.ID == path },
	)
	leaveOut(asCode, file)
	file.Declarations = append(file.Declarations, asCode.Declarations...)
	file.Findings = append(file.Findings, asCode.Findings...)
	file.Loose = nil
	return file, nil
}

// extractOther reads a file that no format claims.
func (s *scanner) extractOther(path, text string) (*extract.File, error) {
	file, err := s.code.Extract(path, text)
	if err != nil {
		return nil, err
	}
	if s.config.HasPatternFor(path) {
		addDeclared(file, s.markdown.Declared(path, text))
	}
	mayHoldItems := (IsProse(path) && s.vocabulary.MayCite(text)) ||
		(convert.IsYAML(path) && s.vocabulary.MayCite(path))
	if mayHoldItems && !s.config.MayDeclareIn(path) {
		s.addMisplaced(file, text)
	}
	if meant := s.meantDocument(path); meant != "" {
		s.markdown.CheckMisnamed(file, meant, text)
	}
	return file, nil
}

// addMisplaced adds the items that a format marks in a file that no type names, so that they are reported.
func (s *scanner) addMisplaced(file *extract.File, text string) {
	if document, err := s.Extract(file.Path, text); err == nil {
		document.Declarations = slices.DeleteFunc(document.Declarations, func(d extract.Declaration) bool {
			return !d.IsMarked
		})
		addDeclared(file, document)
	}
}

// addDeclared adds the items that another reading has found in code.
func addDeclared(file, declared *extract.File) {
	leaveOut(file, declared)
	for _, d := range declared.Declarations {
		d.Parent = -1
		file.Declarations = append(file.Declarations, d)
	}
	file.NearIDs = declared.NearIDs
}

// leaveOut takes from a file that was read as code the markers within some items, which are theirs.
func leaveOut(file, declared *extract.File) {
	var taken []extract.Lines
	for _, d := range declared.Declarations {
		if len(taken) == 0 || d.Item.LastLine > taken[len(taken)-1].Last {
			taken = append(taken, extract.Lines{First: d.Item.FirstLine, Last: d.Item.LastLine})
		}
	}
	for i := range file.Declarations {
		file.Declarations[i].Markers = file.Declarations[i].Outside(taken...)
	}
	file.Findings = slices.DeleteFunc(
		file.Findings,
		func(f trace.Finding) bool { return extract.Within(taken, f.Line) },
	)
}
