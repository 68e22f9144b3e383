package reqif

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// keyOf makes "Object Text" and "object_text" the same name.
func keyOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("._-", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// role is the keys of the attributes that may hold one part of an item, best first.
type role struct {
	// standard is the name that tools have agreed on.
	standard string
	// informal counts only in a type that lacks the standard name. Elsewhere these are ordinary fields.
	informal []string
}

// The attributes that come from an element's own LONG-NAME and DESC have keys that no name can give.
const (
	longNameKey = "LONG-NAME"
	descKey     = "DESC"
)

func titleRole() role { return role{"reqifname", []string{"title", "name"}} }

func chapterRole() role {
	return role{"reqifchaptername", []string{"objectheading", "heading", "headingtext", "chaptername"}}
}

func textRole() role {
	return role{"reqiftext", []string{
		"objecttext", "requirementtext", "primarytext", "text", "richtext", "statement", "reqifdescription",
		"description", "content",
	}}
}

func idKeys() []string {
	return []string{
		"reqifforeignid", "id", "uid", "iepuid", "puid", "objectidentifier", "requirementid", "reqid", "objectid",
		"identifier", "absolutenumber",
	}
}

func (r role) keysIn(t *specType) []string {
	if t.keys[r.standard] {
		return []string{r.standard}
	}
	return r.informal
}

func (r role) isIn(t *specType) bool {
	return slices.ContainsFunc(r.keysIn(t), func(key string) bool { return t.keys[key] })
}

// isBookkeeping reports whether a tool sets an attribute by itself. One that uses the agreed name for IDs
// uses the agreed names for these too, so that its "Created By" is a user's field.
func isBookkeeping(key string, t *specType) bool {
	if rest, isStandard := strings.CutPrefix(key, "reqif"); isStandard {
		return isOneOf(strings.TrimPrefix(rest, "foreign"), "createdon", "createdby", "createdthru", "modifiedon",
			"modifiedby", "revision", "baseline", "chapternumber")
	}
	return !t.keys["reqifforeignid"] && isOneOf(key, "createdon", "createdby", "createdthru", "modifiedon",
		"modifiedby", "lastmodifiedon", "lastmodifiedby", "lastmodified", "lastchange", "objectnumber", "objectlevel")
}

// wording is what an object or a specification says, by the part that each attribute plays.
type wording struct {
	// id is empty if no attribute holds one.
	id                           attribute
	prefix, title, chapter, text string
	// plain is the text without its markup.
	plain     string
	isDeleted bool
	// fields is all the rest, sorted.
	fields []attribute
}

func wordingOf(e element, t *specType, attributes []attribute) wording {
	own := []attribute{
		{name: "Long name", key: longNameKey, datatype: stringType, text: oneLine(e.name), line: e.line},
		{name: "Description", key: descKey, datatype: stringType, text: strings.TrimSpace(e.desc), line: e.line},
	}
	w := wording{fields: slices.Concat(attributes, own)}
	w.drop(func(a attribute) bool {
		return a.text == "" || isBookkeeping(a.key, t) || (a.key == longNameKey && a.text == e.identifier)
	})
	slices.SortStableFunc(w.fields, func(a, b attribute) int {
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.text, b.text))
	})
	w.fields = slices.CompactFunc(w.fields, isSameAttribute)

	w.id = w.take(idKeys()...)
	w.prefix = w.take("reqifprefix").text
	w.isDeleted = isTrue(w.take("reqifforeigndeleted").text)
	w.chapter = oneLine(w.take(chapterRole().keysIn(t)...).text)
	w.drop(func(a attribute) bool { return a.key == longNameKey && a.text == w.id.text })
	w.title = cmp.Or(oneLine(w.take(titleRole().keysIn(t)...).text), w.chapter)
	if w.title == "" {
		w.title = w.take(longNameKey).text
	}
	text := w.takeText(t)
	w.text, w.plain = text.asMarkdown(), oneLine(text.text)
	w.drop(func(a attribute) bool {
		return isOneOf(a.key, longNameKey, descKey) && isOneOf(oneLine(a.text), w.title, w.plain)
	})
	return w
}

func isSameAttribute(a, b attribute) bool {
	return a.name == b.name && a.text == b.text && a.markdown == b.markdown
}

func (w *wording) drop(isUnwanted func(attribute) bool) {
	w.fields = slices.DeleteFunc(w.fields, isUnwanted)
}

// take removes and returns the field with the first of the keys that any has.
func (w *wording) take(keys ...string) attribute {
	for _, key := range keys {
		if i := slices.IndexFunc(w.fields, func(a attribute) bool { return a.key == key }); i >= 0 {
			return w.takeAt(i)
		}
	}
	return attribute{}
}

func (w *wording) takeAt(i int) attribute {
	taken := w.fields[i]
	w.fields = slices.Delete(w.fields, i, i+1)
	return taken
}

// takeText falls back, where no name says which attribute is the text, on the only one in XHTML, and then on DESC.
func (w *wording) takeText(t *specType) attribute {
	if textRole().isIn(t) {
		return w.take(textRole().keysIn(t)...)
	}
	isXHTML := func(a attribute) bool { return a.datatype == xhtmlType }
	if i := slices.IndexFunc(w.fields, isXHTML); i >= 0 && !slices.ContainsFunc(w.fields[i+1:], isXHTML) {
		return w.takeAt(i)
	}
	return w.take(descKey)
}

// shownID puts a module's prefix before an object's number, as DOORS does.
func (w *wording) shownID(modulePrefix string) string {
	prefix := cmp.Or(w.prefix, modulePrefix)
	isNumber := strings.Trim(w.id.text, "0123456789") == ""
	if w.id.text != "" && isNumber && isOneOf(w.id.key, "reqifforeignid", "absolutenumber") {
		return prefix + w.id.text
	}
	return w.id.text
}

func (t *specType) isForHeadings() bool {
	return isOneOf(strings.TrimSuffix(keyOf(t.name), "type"), "heading", "chapter", "section", "folder")
}
