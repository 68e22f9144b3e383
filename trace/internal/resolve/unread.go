package resolve

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// checkUnread reports the text that was probably meant to declare an item.
func (d *declarations) checkUnread(files []*extract.File) {
	shapes := sync.OnceValue(d.shapes)
	for _, file := range files {
		for _, name := range file.NonTests {
			if slices.ContainsFunc(d.catalog.identifiers().in(name.Name), func(id string) bool { return len(d.catalog.find(id)) > 0 }) {
				d.findings = append(d.findings, name.Finding)
			}
		}
		for _, unread := range file.Unread {
			if unread.IsID && !d.isDeclared(unread.Word, file.Path) {
				d.findings = append(d.findings, finding.At(codes.UnreadDeclaration, file.Path, unread.Line, unread.Word,
					finding.KeyUnreadForm.Say(
						"%s stands here as if declared, but not in a form that is read, and is declared nowhere else", unread.Word),
					fmt.Sprintf(`in a Markdown file, start a heading with it ("## %s — Title"), or make it bold at the start of a paragraph that is not indented`, unread.Word)))
			}
			if unread.IsID {
				continue
			}
			if t := d.meantType(unread.Word, shapes()); t != nil {
				d.findings = append(d.findings, finding.At(codes.MalformedID, file.Path, unread.Line, unread.Word,
					finding.KeyNearlyID.Say("%q looks like the ID of a %s, but does not fit %s, so it declares nothing", unread.Word, t.Label, formOf(t)),
					fmt.Sprintf("correct the ID, or change types.%s", t.Name)))
			}
		}
	}
}

func formOf(t *config.Type) string {
	if t.ID == nil {
		return `"Requirement N"`
	}
	return "'" + t.ID.String() + "'"
}

func (d *declarations) isDeclared(id, path string) bool {
	found := d.catalog.find(id)
	folder := d.scopeOf(path)
	for _, item := range found {
		if own := d.catalog.folderOf[item]; own == "" || folder == "" || own == folder {
			return true
		}
	}
	return false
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

type typedShape struct {
	shape    string
	typeName string
}

func (d *declarations) shapes() []typedShape {
	var shapes []typedShape
	seen := map[string]bool{}
	for _, item := range d.catalog.documents {
		if s := shape(d.catalog.bareID(item)); !seen[s] && strings.ContainsFunc(s, unicode.IsLetter) {
			seen[s] = true
			shapes = append(shapes, typedShape{s, item.Type})
		}
	}
	return shapes
}

// meantType returns the type whose IDs a word nearly has the shape of, or nil.
func (d *declarations) meantType(word string, shapes []typedShape) *config.Type {
	got := shape(word)
	lettersOf := strings.NewReplacer("#", "", "-", "").Replace
	hasNumber := strings.Contains(got, "#")
	for _, known := range shapes {
		if got == known.shape || (hasNumber && lettersOf(got) == lettersOf(known.shape)) ||
			(words.IsTypo(got, known.shape) && (hasNumber || !strings.Contains(known.shape, "#")) && len(known.shape) > 4) {
			return d.config.Type(known.typeName)
		}
	}
	for i := range d.config.Types {
		t := &d.config.Types[i]
		if t.ID == nil {
			if got == "requirement" || words.IsTypo(lettersOf(got), "requirement") {
				return t
			}
			continue
		}
		if (ident.Set{t.ID}).Slip(word) == word {
			return t
		}
		for _, stem := range t.ID.Stems() {
			if strings.HasPrefix(got, shape(stem)) && strings.HasSuffix(shape(stem), "-") && (hasNumber || strings.Contains(word, "~")) {
				return t
			}
		}
	}
	return nil
}
