package resolve

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// This file tells a mistyped or unfinished ID, which hides an item, from an ID of another family.

// nearness is what the words that fit no pattern are held against.
type nearness struct {
	*declarations
	// shapes holds each shape of the declared IDs once, and numbers each with its folder and its digits.
	shapes  []typedShape
	numbers map[[3]string]bool
	// folder is that of the file in hand, if it has IDs of its own.
	folder string
	// families holds those words by their letters.
	families map[string][]string
}

type typedShape struct{ shape, typeName string }

// Implements: DSN-SLIPS
func (d *declarations) checkNearIDs(files []*extract.File) {
	if !slices.ContainsFunc(files, func(file *extract.File) bool { return len(file.NearIDs) > 0 }) {
		return
	}
	n := d.newNearness(files)
	for _, file := range files {
		n.folder = d.scopeOf(file.Path)
		for _, near := range file.NearIDs {
			t := n.meantType(near, file)
			if t == nil {
				continue
			}
			found := finding.At(codes.MalformedID, file.Path, near.Line, near.Word,
				finding.KeyNearlyID.Say("%q looks like the ID of a %s, but does not fit %s, so it declares nothing",
					near.Word, t.Label, formOf(t)),
				fmt.Sprintf("correct the ID, or change types.%s", t.Name))
			found.Sheet = near.Sheet
			found.Setting = finding.NewFamily(near.Word)
			d.faults = append(d.faults, found)
		}
	}
}

func formOf(t *config.Type) string {
	switch {
	case t.Style == config.StyleOpenSpec:
		return `"Requirement: Name"`
	case t.ID == nil:
		return `"Requirement N"`
	}
	return "'" + t.ID.String() + "'"
}

func (d *declarations) newNearness(files []*extract.File) *nearness {
	n := &nearness{declarations: d, numbers: map[[3]string]bool{}, families: map[string][]string{}}
	for _, item := range d.catalog.documents {
		id := d.catalog.bareID(item)
		known := typedShape{shape(id), item.Type}
		if strings.ContainsFunc(id, unicode.IsLetter) && d.config.Type(item.Type).ID != nil {
			n.shapes = append(n.shapes, known)
			n.numbers[[3]string{known.shape, d.catalog.folderOf[item], digitsOf(id)}] = true
		}
	}
	slices.SortFunc(n.shapes, func(a, b typedShape) int { return strings.Compare(a.shape, b.shape) })
	n.shapes = slices.Compact(n.shapes)
	for _, file := range files {
		for _, near := range file.NearIDs {
			if family := lettersOf(near.Word); !slices.Contains(n.families[family], near.Word) {
				n.families[family] = append(n.families[family], near.Word)
			}
		}
	}
	return n
}

// shape is an ID in lower case, with every digit as "#" and every joiner as "-".
func shape(id string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '#'
		case unicode.IsLetter(r):
			return unicode.ToLower(r)
		}
		return '-'
	}, id)
}

func lettersOf(id string) string { return only(strings.ToLower(id), unicode.IsLetter) }

func digitsOf(id string) string { return only(id, unicode.IsDigit) }

func only(text string, isKept func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isKept(r) }), "")
}

// meantType returns the type of which a word was probably meant to declare an item, or nil.
func (n *nearness) meantType(near extract.NearID, file *extract.File) *config.Type {
	if near.Type != "" {
		return n.config.Type(near.Type)
	}
	// A word in a title or in prose that is loosely spelt for a declared ID is a mention.
	if near.Tentative && n.catalog.identifiers().lookalike(near.Word) != "" {
		return nil
	}
	if n.isClause(near, file) {
		return nil
	}
	// A table that declares nothing may explain the IDs, or list something else.
	inOtherTable := near.Group != 0 && !n.tables[group{file, near.Group}]
	isLegend := inOtherTable || (near.Tentative && !n.tentativeHomes[file])
	for i := range n.config.Types {
		t := &n.config.Types[i]
		if t.Holds(file.Path) && t.Style != config.StyleAnyID &&
			(n.isSlip(near.Word, t, inOtherTable) || (!isLegend && n.isUnfinished(near.Word, t))) {
			return t
		}
	}
	return nil
}

func (n *nearness) isSlip(word string, t *config.Type, inOtherTable bool) bool {
	got := shape(word)
	if t.ID == nil {
		return t.Style != config.StyleTracey && (got == "requirement" || words.IsTypo(lettersOf(word), "requirement") ||
			(lettersOf(word) == "requirement" && t.Style == config.StyleKiro))
	}
	hasNumber := strings.Contains(got, "#")
	isNear := (ident.Set{t.ID}).Slip(word) == word
	var nearShapes []string
	for _, known := range n.shapes {
		switch {
		case known.typeName != t.Name:
		case got == known.shape, hasNumber && lettersOf(got) == lettersOf(known.shape):
			return true
		case words.IsTypo(got, known.shape) && (hasNumber || !strings.Contains(known.shape, "#")) &&
			len(known.shape) > 4:
			nearShapes = append(nearShapes, known.shape)
		}
	}
	if n.hasStem(word, t) && (hasNumber || strings.Contains(word, "~")) {
		return !inOtherTable || isNear
	}
	return (isNear || len(nearShapes) > 0) && !n.isOtherFamily(word, nearShapes, inOtherTable)
}

func (n *nearness) hasStem(word string, t *config.Type) bool {
	return slices.ContainsFunc(t.ID.Stems(), func(stem string) bool {
		return strings.HasPrefix(shape(word), shape(stem)) && strings.HasSuffix(shape(stem), "-")
	})
}

// isOtherFamily reports whether a word with other letters is meant so. A slip is seldom made twice,
// and takes a number that no item has.
func (n *nearness) isOtherFamily(word string, nearShapes []string, inOtherTable bool) bool {
	const fewLetters = 2
	family := n.families[lettersOf(word)]
	isTaken := slices.ContainsFunc(nearShapes, func(known string) bool {
		return slices.ContainsFunc(family, func(other string) bool {
			return n.numbers[[3]string{known, "", digitsOf(other)}] ||
				n.numbers[[3]string{known, n.folder, digitsOf(other)}]
		})
	})
	return len(family) > 2 || (len(family) == 2 && inOtherTable) ||
		(isTaken && (len(family) == 2 || inOtherTable || len(lettersOf(word)) <= fewLetters))
}

// isUnfinished reports whether a word has a type's prefix, and a placeholder for its number, as "SRS-TBD" has.
// A word that declared IDs start with, such as "SRS-UI", names a group of them.
func (n *nearness) isUnfinished(word string, t *config.Type) bool {
	last := word[strings.LastIndexAny(word, "-_")+1:]
	isPlaceholder := last == strings.ToUpper(last) || strings.Trim(last, "xn") == "" || strings.EqualFold(last, "tbd")
	opensIt := func(stem string) bool { return strings.HasPrefix(strings.ToLower(word), stem) }
	if t.ID == nil || !isPlaceholder || digitsOf(word) != "" || !n.hasStem(word, t) ||
		!slices.ContainsFunc(t.ID.Stems(), opensIt) {
		return false
	}
	return !slices.ContainsFunc(n.shapes, func(known typedShape) bool {
		rest, found := strings.CutPrefix(known.shape, shape(word))
		return found && strings.IndexAny(rest, "-#") == 0
	})
}

// isClause reports whether a word numbers a part of the item that it stands in, as REQ-1.2 does in REQ-1.
func (n *nearness) isClause(near extract.NearID, file *extract.File) bool {
	id := near.Word[:max(strings.LastIndexAny(near.Word, ".-"), 0)]
	return slices.ContainsFunc(n.catalog.find(id), func(item *trace.Item) bool {
		return item.Line < near.Line && item.Holds(trace.Place{Path: file.Path, Sheet: near.Sheet, Line: near.Line})
	})
}
