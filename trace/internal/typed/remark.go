package typed

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

const (
	month = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`
	day   = `\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|` +
		`\d\d?[ -]` + month + `[ -]\d{4}|` + month + ` (?:\d\d?,? )?\d{4}`
	date = `(?i:(?:on |date:? )?(?:` + day + `)(?:[ t]\d\d?:\d\d(?::\d\d)?(?:z| utc|[-+]\d\d:?\d\d)?)?)`

	buildWord = `(?:build|version|release|revision|rev\.?|commit|firmware|fw|sw|run)`
	build     = `(?i:(?:on |in |at )?(?:` + buildWord + `:? ?#?[\w.+-]*\d[\w.+-]*|` +
		`(?:v\d+|rc\d+|b\d+|\d+\.\d+)(?:[.+-]\w+)*|[0-9a-f]{7,40}))`

	nameWord = `(?:\p{Lu}(?:['’]\p{Lu})?\p{Ll}[\pL'’-]*|(?:\p{Lu}\.)+(?:\p{Lu}\p{Ll}+)?|\p{Lu}{1,3}|\p{Lo}{2,4})`
	fullName = nameWord + `(?: (?:van |von |de |der |da |di |la )*` + nameWord + `){0,2}`
	account  = `[\w.+-]*@[\w.-]+`
	byWord   = `(?i:(?:(?:tested|run|executed|signed) )?by:? |tester:? )`
	name     = byWord + `?(?:` + account + `|` + fullName + `)|` + byWord + `[\pL\d._-]+`

	separators = `(?:[\s(),;.*_]|[-–—/] )`
)

var (
	// plainRemark is dates, builds and at most two names. More names in a row would be a sentence.
	plainRemark = lazy.Regexp(`^` + separators + `*` + facts + `(?:(?:` + name + `)` + ends + facts + `){0,2}$`)
	// reservation holds words that are no name, though a capital or a "by" makes them look like one.
	reservation = lazy.Regexp(`(?i)\b(?:fail|deviat|except|partial|partly|pending|condition|provision|prelim|tentat|` +
		`waive|retest|rerun|repeat|retr[yi]|incomplet|unverif|unconfirm|untest|assum|simulat|workaround|anomal|` +
		`defect|issue|error|observ|concession|limit|restrict|margin|flaky|intermit|skip|block|expire|obsolet|outdat|` +
		`mostly|probabl|remark|comment|caveat|reserv)|` +
		`\b(?:not|no|nok|but|with|without|only|see|to|if|open|draft|bugs?|notes?|minor|stale|` +
		`tbd|tbc|todo|wip|default)\b`)
)

const (
	ends  = `(?:` + separators + `+|$)`
	facts = `(?:(?:` + date + `|` + build + `)` + ends + `)*`
)

// isPlain reports whether a remark says no more than when, on which build and by whom.
func isPlain(remark string) bool {
	remark = strings.TrimRight(remark, signs)
	return plainRemark().MatchString(remark) && !reservation().MatchString(remark)
}

var isoDate = lazy.Regexp(`\b\d{4}-\d\d-\d\d`)

// DateIn returns the first date of the form 2026-03-01 in a text, or "". Such dates sort as text.
func DateIn(text string) string { return isoDate().FindString(text) }
