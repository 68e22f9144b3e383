package address

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryItemHasItsOwnSafeName(t *testing.T) {
	safe := regexp.MustCompile(`^items/[A-Za-z0-9][\w.-]{0,57}\.html$`)
	device := regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
	owners := map[string]string{}
	for _, id := range []string{
		"REQ-1", "req-1", "Req-1", "REQ_1", "REQ.1", "REQ/1", "REQ--1", "REQ-1.", "REQ-1--2", "_REQ-1", "../REQ-1", `C:\REQ-1`, "a:REQ-1",
		"CON", "con", "NUL.1", "COM1", "LPT9.A", "AUX", "PRN",
		"", ".", "要件-1", "条件-1", "É-1", "E\u0301-1", strings.Repeat("R", 300), strings.Repeat("R", 301),
	} {
		for _, repo := range []string{"", "a", "A"} {
			name := Item(repo, id)
			if other, taken := owners[strings.ToLower(name)]; taken || !safe.MatchString(name) || device.MatchString(name[len("items/"):]) {
				t.Errorf("%q in %q is at %s, which is not safe or is also for %q", id, repo, name, other)
			}
			owners[strings.ToLower(name)] = repo + " " + id
		}
	}
}

// People keep links, so these values may never change.
func TestAddressesStayTheSame(t *testing.T) {
	for got, want := range map[string]string{
		Item("", "REQ-1.2"):          "items/REQ-1.2.html",
		Item("", "req~login"):        "items/req-login--5afjvmzv.html",
		Item("service", "REQ-1"):     "items/service-REQ-1--7josygpc.html",
		File("src/a.py"):             "files/a-py--js2iks7z.html",
		Anchor("Suite::test_a"):      "i-Suite-test-a--5tqscrld",
		Part(Request("CR-001"), 1):   "requests/CR-001--2.html",
		List("forward", "component"): "forward/component.html",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestThePartsOfAPageAreToldFromOtherPages(t *testing.T) {
	for name, want := range map[string]bool{
		"code.html": true, Part("code.html", 1): true, Part("code.html", 99): true,
		"code": false, "code2.html": false, "code--2.js": false, "code--x.html": false, "index--2.html": false,
	} {
		if IsPartOf(name, "code.html") != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
