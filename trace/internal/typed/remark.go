package typed

import (
	"regexp"
	"strings"
	"sync"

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
		`\b(?:not|no|nok|ng|nio|ko|bad|but|with|without|only|see|to|if|open|draft|bugs?|notes?|minor|stale|` +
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

var (
	fact = lazy.Regexp(`\b(?:` + date + `|` + build + `)\b`)
	// anyName takes the longest, so that "Jane" is not read as the initial "J".
	anyName = sync.OnceValue(func() *regexp.Regexp {
		pattern := regexp.MustCompile(name)
		pattern.Longest()
		return pattern
	})
	// sureName is written as only a name is: after "by", as an address, or with initials.
	sureName = lazy.Regexp(`^(?:` + byWord + `|\p{Lu}\.)|@|^\p{Lu}{1,3}$`)
	byPrefix = lazy.Regexp(`^` + byWord)
)

// Names returns what the remark of a pass gives as names. "Jane Doe" is doubtful, since "Buzzer Broken" looks the same.
func Names(value string) (sure, doubtful []string) {
	for _, found := range anyName().FindAllString(fact().ReplaceAllString(remarkOf(value), ","), -1) {
		if sureName().MatchString(found) {
			sure = append(sure, byPrefix().ReplaceAllString(found, ""))
		} else {
			doubtful = append(doubtful, found)
		}
	}
	return sure, doubtful
}
