package compose

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// RevisionedID is the pattern of OpenFastTrace's type~name~revision.
const RevisionedID = `\pL+~\pL[\pL\pN_-]*(?:\.[\pL\pN_-]+)*~\d+`

// Revisioned starts an OpenFastTrace item, whose kind is its artifact type.
func Revisioned(id string, line int) *record.Item {
	kind, _, _ := strings.Cut(id, "~")
	return &record.Item{ID: id, Line: line, Kind: kind}
}

// Forwarding starts the item by which a skipped artifact type hands on the need to cover another item.
func Forwarding(skipped, covered string, line int) *record.Item {
	_, nameAndRevision, _ := strings.Cut(covered, "~")
	item := Revisioned(skipped+"~"+nameAndRevision, line)
	item.Title = "Forwards " + covered
	return item
}

// SetKeyword gives an item the value of Covers, Depends, Needs, Status or Tags, which commas part.
func SetKeyword(item *record.Item, keyword, list string, line int) {
	var values []string
	for value := range strings.SplitSeq(list, ",") {
		if value = Squeeze(value); value != "" {
			values = append(values, value)
		}
	}
	switch keyword {
	case "Covers", "Depends":
		for _, target := range values {
			item.Links = append(item.Links, record.Link{Name: keyword, Target: target, Line: line})
		}
		return
	case "Needs":
		item.Needs = append(item.Needs, values...)
	case "Status":
		item.Withdrawn = strings.TrimSpace(list) == "rejected"
	}
	item.Fields = append(item.Fields, record.Field{Name: keyword, Value: strings.Join(values, ", "), Line: line})
}
