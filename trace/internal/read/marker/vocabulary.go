// Package marker reads the text that writes links. One grammar serves field
// lines in documents and comments, decorators and titles in code.
package marker

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/words"
)

// Vocabulary is the IDs and link spellings of one configuration. It is safe for concurrent use.
type Vocabulary struct {
	ids ident.Set
	// scoped holds the families whose IDs may be qualified by a folder.
	scoped    ident.Set
	siblings  []string
	spellings []spelling
	// fields holds the keys of configured fields, which are never misspelt links.
	fields map[string]bool
	// linkNames holds the keys of the links' own names.
	linkNames map[string]bool
	// numberIDs is set when bare numbers are IDs, as in Kiro specifications.
	numberIDs bool
	// readsTags is set when OpenFastTrace tags are read, and readsTracey when tracey's references are.
	readsTags, readsTracey bool
	// namedIDs is set when "capability/some-name" is an ID, as in OpenSpec.
	namedIDs bool
	// Text that cites anything holds one of the hints, unless unhinted is set. idHints holds those of IDs.
	hints    *hintSet
	idHints  []string
	unhinted bool
}

// spelling is a word or phrase that introduces targets.
type spelling struct {
	key     string
	written string
	form    form
	// citesCode is set when the targets may be components or tests.
	citesCode bool
	// codeOnly is set on another spelling of a link that no document item can make.
	codeOnly bool
	// isForeign is set in the vocabulary of a type that cannot write the link. It is a marker there only before an ID.
	isForeign bool
}

// form is how a spelling is joined to its targets.
type form int

const (
	colon  form = iota // "Implements: ID"
	bare               // "Implements ID", with or without a colon
	atSign             // "@llr ID"
	glued              // "Codes_ID"
)

// NewVocabulary collects the vocabulary of a configuration.
func NewVocabulary(c *config.Config) *Vocabulary {
	v := &Vocabulary{fields: map[string]bool{}, linkNames: map[string]bool{}}
	for i := range c.Types {
		v.addType(c, &c.Types[i])
	}
	for _, external := range c.Externals {
		v.ids = append(v.ids, external.ID)
	}
	for _, sibling := range c.Siblings {
		if sibling.ID != nil {
			v.ids = append(v.ids, sibling.ID)
		}
		v.siblings = append(v.siblings, sibling.Name)
	}
	v.readsTags = slices.ContainsFunc(v.ids, config.IsRevisioned)
	for _, link := range c.Links {
		v.linkNames[words.Key(link.Name)] = true
		v.addSpelling(spelling{written: link.Name + ":"})
		codeOnly := !slices.ContainsFunc(link.From, func(name string) bool { return c.Type(name) != nil })
		for _, written := range link.Spellings {
			v.addSpelling(spelling{written: written, codeOnly: codeOnly})
		}
		for _, written := range link.Upstream {
			v.addSpelling(spelling{written: strings.TrimSuffix(written, ":") + ":", citesCode: true})
		}
	}
	v.collectHints()
	return v
}

func (v *Vocabulary) addType(c *config.Config, t *config.Type) {
	for _, name := range c.FieldNames(t) {
		v.fields[words.Key(name)] = true
	}
	v.numberIDs = v.numberIDs || t.Style == config.StyleKiro
	v.readsTracey = v.readsTracey || t.Style == config.StyleTracey
	v.namedIDs = v.namedIDs || t.Style == config.StyleOpenSpec
	if t.ID == nil {
		return
	}
	v.ids = append(v.ids, t.ID)
	if t.Scope == config.ScopeFolder {
		v.scoped = append(v.scoped, t.ID)
	}
}

func (v *Vocabulary) addSpelling(s spelling) {
	written := s.written
	s.key = words.Key(written)
	switch {
	case strings.HasSuffix(written, ":"):
		s.form = colon
	case strings.HasSuffix(written, "_"), strings.HasSuffix(written, "-"):
		s.form = glued
	case strings.HasPrefix(written, "@"), strings.HasPrefix(written, `\`):
		s.form = atSign
	default:
		s.form = bare
	}
	if !slices.Contains(v.spellings, s) {
		v.spellings = append(v.spellings, s)
	}
}

// ForItems returns the vocabulary of document items, in which "Requirement:"
// stays an ordinary field although code uses it as a marker.
func (v *Vocabulary) ForItems() *Vocabulary {
	narrowed := *v
	narrowed.spellings = slices.DeleteFunc(slices.Clone(v.spellings), func(s spelling) bool { return s.codeOnly })
	return &narrowed
}

// ForTypes narrows a vocabulary to the items of some types. Where "Requirement" is a link
// of test cases, it may still head the text of requirements.
func (v *Vocabulary) ForTypes(c *config.Config, names ...string) *Vocabulary {
	own := map[string]bool{}
	isNamed := func(name string) bool { return slices.Contains(names, name) }
	for _, link := range c.Links {
		for _, written := range append([]string{link.Name}, link.Spellings...) {
			own[words.Key(written)] = own[words.Key(written)] || slices.ContainsFunc(link.From, isNamed)
		}
		for _, written := range link.Upstream {
			own[words.Key(written)] = own[words.Key(written)] || slices.ContainsFunc(link.To, isNamed)
		}
	}
	narrowed := *v
	narrowed.spellings = slices.Clone(v.spellings)
	for i := range narrowed.spellings {
		narrowed.spellings[i].isForeign = !own[narrowed.spellings[i].key]
	}
	return &narrowed
}

// IDs returns every family that can be cited.
func (v *Vocabulary) IDs() ident.Set { return v.ids }

// StartsLikeID reports whether a word that is no ID begins as the IDs of some family do.
func (v *Vocabulary) StartsLikeID(word string) bool {
	lower := strings.ToLower(word)
	return ident.Resembles(word) && slices.ContainsFunc(v.idHints, func(hint string) bool {
		rest, found := strings.CutPrefix(lower, hint)
		return found && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
	})
}

// IsLink reports whether a field or column of that name holds links.
func (v *Vocabulary) IsLink(name string) bool { return v.spellingNamed(name) != nil }

// IsOwnLink is IsLink for the links that the vocabulary's type can write.
func (v *Vocabulary) IsOwnLink(name string) bool {
	s := v.spellingNamed(name)
	return s != nil && !s.isForeign
}

// IsField reports whether the configuration gives a field or link of that name a meaning.
func (v *Vocabulary) IsField(name string) bool { return v.fields[words.Key(name)] || v.IsLink(name) }

func (v *Vocabulary) spellingNamed(name string) *spelling {
	key := words.Key(name)
	for i := range v.spellings {
		if v.spellings[i].key == key {
			return &v.spellings[i]
		}
	}
	return nil
}

// meantSpelling returns the spelling that name was probably meant to be, or nil.
func (v *Vocabulary) meantSpelling(name string) *spelling {
	key := words.Key(name)
	if v.IsField(key) {
		return nil
	}
	for i, s := range v.spellings {
		if words.IsTypo(key, s.key) || sameStem(key, s.key) {
			return &v.spellings[i]
		}
	}
	return nil
}

// sameStem reports whether two single words differ only in a short ending, as "satisfy" and "satisfies" do.
func sameStem(a, b string) bool {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared >= 5 && max(len(a), len(b))-shared <= 3 && !strings.Contains(a+b, " ")
}
