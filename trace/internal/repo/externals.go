package repo

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/doorstop"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Implements: DSN-RESOLVE
func (s *Scan) readExternals() []Source {
	sources := make([]Source, len(s.Config.Externals))
	for i, external := range s.Config.Externals {
		sources[i] = s.readExternal(external)
	}
	return sources
}

func (s *Scan) readExternal(e config.External) Source {
	source := Source{Source: resolve.Source{Owns: e.ID}}
	var faults []trace.Finding
	texts, err := externalTexts(e.Source, s.ReadNamed, s.ListFolder)
	if err == nil {
		source.Catalog, faults, err = declareExternal(e, texts)
	}
	if err != nil {
		source.Notices = []trace.Notice{trace.Noticef(codes.ExternalUnread,
			"external %s: NOT VERIFIED — cannot read %s%s", e.Name, e.Source, tree.Because(err))}
		return source
	}
	source.NoteFaults("external", e.Entry, "", faults)
	return source
}

// namedText is the text of the file at a path.
type namedText struct{ path, text string }

func isDoorstopDocument(source string) bool { return path.Base(source) == doorstop.SettingsFile }

// externalTexts reads an external's source. The settings of a Doorstop document stand for the items beside them.
func externalTexts(
	source string, readFile func(path string) (string, error), list func(folder string) ([]string, error),
) ([]namedText, error) {
	text, err := readFile(source)
	if err != nil || !isDoorstopDocument(source) {
		return []namedText{{source, text}}, err
	}
	names, err := list(path.Dir(source))
	if err != nil {
		return nil, err
	}
	var texts []namedText
	for _, name := range slices.Sorted(slices.Values(names)) {
		file := path.Join(path.Dir(source), name)
		if !slices.Contains([]string{".yml", ".yaml", ".md"}, path.Ext(name)) {
			continue
		}
		if text, err = readFile(file); err != nil {
			return nil, err
		}
		if doorstop.Recognise(file, text) != "" {
			texts = append(texts, namedText{file, text})
		}
	}
	return texts, nil
}

// declareExternal returns the items in the texts of an external, and the faults among them.
func declareExternal(e config.External, texts []namedText) (*resolve.Catalog, []trace.Finding, error) {
	c := &config.Config{Types: []config.Type{{Entry: e.Entry, ID: e.ID, Label: e.Label, Origin: true}}}
	documents := read.NewDocuments(c, marker.NewVocabulary(c))
	var files []*extract.File
	var faults []trace.Finding
	for _, named := range texts {
		file, err := documents.Extract(named.path, named.text)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
		faults = append(faults, file.Findings...)
	}
	catalog, among := resolve.Declared(c, files, func(item *trace.Item) { item.External = true })
	return catalog, append(faults, among...), nil
}
