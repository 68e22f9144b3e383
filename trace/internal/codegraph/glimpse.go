package codegraph

import (
	"errors"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/words"
)

// glimpse is what is known of a file before it is parsed. Its fields are exported for the cache.
type glimpse struct {
	// Content is zero if the file could not be read.
	Content tree.Hash
	Size    int
	Imports []syntax.Import
	// IsDoubtful is set if the imports could not be told without parsing, or some cannot be told at all.
	IsDoubtful bool
}

// glimpses holds those of the source files, by path.
type glimpses map[string]glimpse

// glimpseAll starts from what the memory has, or else the cache.
func (s *Sources) glimpseAll() (glimpses, error) {
	const name = "glimpses"
	var known glimpses
	var shelf *cache.Shelf[glimpses]
	if last := s.memory.glimpses.Load(); last != nil {
		known = *last
	} else {
		shelf = cache.Open[glimpses](s.earlier.Cache, "imports in "+s.earlier.Root)
		known, _ = shelf.Find(name)
	}
	all, err := s.glimpseAgain(known, func(file string) bool {
		content := known[file].Content
		return !content.IsZero() && s.earlier.Content != nil && content == s.earlier.Content(file)
	})
	if err != nil {
		return nil, err
	}
	s.memory.glimpses.Store(&all)
	if shelf != nil && cache.IsWorthStoring(all.countNewSince(known), len(all)) {
		shelf.Put(name, all)
	}
	shelf.Save(func(string) bool { return true })
	return all, nil
}

func (g glimpses) countNewSince(earlier glimpses) (count int) {
	for file, now := range g {
		if now.Content != earlier[file].Content {
			count++
		}
	}
	return count
}

// glimpseAgain reads only the files that are not known to be as another version had them.
func (s *Sources) glimpseAgain(known glimpses, isSame func(file string) bool) (glimpses, error) {
	files := s.sourcePaths
	found := make([]glimpse, len(files))
	errs := make([]error, len(files))
	parallel.Each(len(files), func(i int) {
		var isKnown bool
		found[i], isKnown = known[files[i]]
		if !isKnown || !isSame(files[i]) {
			found[i], errs[i] = s.glimpseOf(files[i], found[i])
		}
	})
	all := make(glimpses, len(files))
	for i, file := range files {
		if errors.Is(errs[i], tree.ErrObject) {
			return nil, errs[i]
		}
		all[file] = found[i]
	}
	return all, nil
}

// glimpseOf returns an earlier glimpse, which may be zero, if the text is the same.
func (s *Sources) glimpseOf(file string, earlier glimpse) (glimpse, error) {
	text, err := s.read(file)
	if err != nil {
		return glimpse{IsDoubtful: true}, err
	}
	content := tree.BlobOf(text)
	if content == earlier.Content {
		return earlier, nil
	}
	g := newGlimpse(lang.Of(file), text)
	g.Content = content
	return g, nil
}

func newGlimpse(language *lang.Language, text string) glimpse {
	g := glimpse{Size: len(text)}
	if language.Glimpse == nil {
		return g
	}
	imports, isSure := language.Glimpse(words.Valid(text))
	g.IsDoubtful = !isSure
	for _, i := range imports {
		g.IsDoubtful = g.IsDoubtful || i.Computed
		if !i.Computed {
			g.Imports = append(g.Imports, bareImport(i))
		}
	}
	return g
}

// bareImport keeps only a module and a name, as copies that let go of the file's text.
func bareImport(i syntax.Import) syntax.Import {
	return syntax.Import{Module: strings.Clone(i.Module), Name: strings.Clone(i.Name)}
}
