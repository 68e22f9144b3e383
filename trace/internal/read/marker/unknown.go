package marker

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// This file finds the words that introduce an ID as a marker does, whether or not they spell a link.

var (
	// Each of these takes the text before an ID.
	labelBefore = lazy.Regexp(`(?:^[\s/*#;%"'<!_-]*|[.)]\s+)(@?\pL+(?:[ _-]\pL+){0,2})(?:\(s\))?[*_]*\s*:` +
		`[\s*_\x60\["'(]*(?:[Rr]equirements?\s+)?$`)
	signBefore = lazy.Regexp(`(?:^|[\s*/#{])([@\\]\pL+(?:[_-]\pL+)*)[\s{\[]+$`)

	mentionWord = lazy.Regexp(`^(see|see also|notes?|todo|fixme|xxx|hack|refs?|(cross )?references?|traceability|` +
		`related|relates to|related \w+|examples?|e g|id|tasks?|per|cf|supersede[sd]( by)?|replace[sd]( by)?|` +
		`conflicts( with)?|blocks|rationale|description|comment|title|name|link|param|returns?|throws|raises|` +
		`deprecated|since|brief|details|file|warning|security|issue|bug|fixes|parametrize|skip|skipif|xfail|` +
		`given|when|then|siehe( auch)?|hinweis|voir( aussi)?|ver|veja|nota|см|参见|参考|参照)$`)
)

// TagBefore returns the tag that text ends in, as a configuration would spell it, or "".
func TagBefore(text string) string {
	if strings.Contains(text, ":") {
		if match := labelBefore().FindStringSubmatch(text); match != nil {
			return match[1] + ":"
		}
	}
	if strings.ContainsAny(text, `@\`) {
		if match := signBefore().FindStringSubmatch(text); match != nil {
			return match[1]
		}
	}
	return ""
}

// OnlyMentions reports whether a tag is known to point at an ID without claiming anything, as "See:" does.
func OnlyMentions(tag string) bool { return mentionWord().MatchString(words.Key(tag)) || Disowns(tag) }

// unknownTags returns the tags in the last of one or two lines. That of an ID which opens it may end the line above.
func (v *Vocabulary) unknownTags(lines []Line) []extract.Tag {
	line := lines[len(lines)-1]
	var tags []extract.Tag
	for at, id := range v.ids.All(line.Text) {
		before := line.Text[:at]
		if at == 0 && len(lines) == 2 && !line.Break && !v.ids.Matches(strings.TrimSuffix(lines[0].Text, ":")) {
			before = lines[0].Text
		}
		tag := TagBefore(before)
		isQuoted := strings.Count(line.Text[:at], "`")%2 == 1 && !strings.HasSuffix(before, "`")
		if tag != "" && !OnlyMentions(tag) && !isDisowned(before) && !isQuoted && v.meantSpelling(tag) == nil {
			tags = append(tags, extract.Tag{Spelling: tag, Target: extract.Target{ID: id}, Line: line.Number})
		}
	}
	return tags
}
