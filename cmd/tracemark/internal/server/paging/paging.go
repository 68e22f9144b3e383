// Package paging cuts a JSON document to a bounded size, and says what it cut.
//
// Every page has the shape of the whole document, and all of its scalars that
// are not inside a list. Following each cursor once yields the rest.
package paging

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
)

// The bounds of a page.
const (
	DefaultLimit = 50
	MaxLimit     = 500
	// innerLimit is for a list within an entry of another.
	innerLimit = 10
	// longestText, in bytes, is for a text that no cursor asked for, and longestAskedText for one that a cursor did.
	longestText      = 4000
	longestAskedText = 16000
	// Budget is the size in bytes above which a page holds fewer entries than were asked for.
	Budget = 48 << 10
)

// Request asks for one page. The zero value is the first.
type Request struct {
	Limit  int
	Cursor string
}

// Page is the field "page" that each page gains.
type Page struct {
	Complete bool   `json:"complete" jsonschema:"Whether this is the whole answer."`
	Digest   string `json:"digest" jsonschema:"Identifies the whole answer. Pages belong together if they have the same."`
	Message  string `json:"message,omitempty"`
	Cut      []Cut  `json:"cut"`
}

// Cut is a list or a text of which a page shows only a part.
type Cut struct {
	At     string `json:"at" jsonschema:"Its JSON pointer in the whole answer."`
	Offset int    `json:"offset" jsonschema:"How many entries, or bytes of a text, come before those shown."`
	Shown  int    `json:"shown"`
	Total  int    `json:"total"`
	Next   string `json:"next,omitempty" jsonschema:"The cursor for what follows. Absent if nothing does, or if an earlier page gave it."`
}

// Document is a page, as encoding/json decodes an object.
type Document = map[string]any

// Take returns one page of a report. The lists at the JSON pointers in kept, where * is any
// index, are on every page that reaches them, up to MaxLimit entries each.
func Take[Report any](report *Report, request Request, kept []string) (Document, error) {
	encoded, err := json.Marshal(report)
	if err != nil {
		return nil, err
	}
	var document Document
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	from := cursor{digest: fmt.Sprintf("%.8x", sha256.Sum256(encoded))}
	if request.Cursor != "" {
		if from, err = parseCursor(request.Cursor, from.digest); err != nil {
			return nil, err
		}
	}
	limit := DefaultLimit
	if request.Limit > 0 {
		limit = min(request.Limit, MaxLimit)
	}
	for ; ; limit = limit * 2 / 3 {
		c := &cutter{from: from, limit: limit, kept: kept, cuts: []Cut{}}
		page := c.page(document)
		if from.at != "" && !c.found {
			return nil, errBadCursor
		}
		if encoded, err := json.Marshal(page); err != nil || len(encoded) <= Budget || limit == 1 {
			return page, err
		}
	}
}

var errBadCursor = errors.New("the cursor is not one that this answer gave; " +
	"send the next of an entry in page.cut as it is, or no cursor")

func (c *cutter) page(document Document) Document {
	page := c.object(document, place{})
	about := Page{Complete: len(c.cuts) == 0, Digest: c.from.digest, Cut: c.cuts}
	if !about.Complete {
		about.Message = "NOT ALL IS SHOWN: each list or text in cut is partial, even where it looks empty. " +
			"For more of one, call again with its next as the cursor."
	}
	page["page"] = about
	return page
}
