package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// overviewNumber is a count that the overview shows, and where it leads.
type overviewNumber struct {
	value      int
	text, href string
}

var wholeNumber = regexp.MustCompile(`(?:^|\s)(\d[\d,]*)(?:\s|$)`)

func attributeOf(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// numbersOn leaves out the words of notices, which are sentences, and names such as commits.
func numbersOn(page *html.Node) []overviewNumber {
	var numbers []overviewNumber
	for n := range page.Descendants() {
		href, isProse := "", n.Type != html.TextNode
		for above := range n.Ancestors() {
			isProse = isProse || above.Data == "code" || above.Data == "footer" || attributeOf(above, "class") == "limits"
			href += attributeOf(above, "href")
		}
		for _, match := range wholeNumber.FindAllStringSubmatch(n.Data, -1) {
			value, err := strconv.Atoi(strings.ReplaceAll(match[1], ",", ""))
			if err == nil && !isProse {
				numbers = append(numbers, overviewNumber{value, n.Data, href})
			}
		}
	}
	return numbers
}

// lengthOf counts the rows of a list in all its parts.
func (f folder) lengthOf(t *testing.T, href string) (rows int) {
	t.Helper()
	if href == "#limits" {
		_, limits, _ := strings.Cut(f["index.html"], `id="limits"`)
		return strings.Count(limits, "<li>")
	}
	for part, name := 2, href; f[name] != ""; part++ {
		page, err := html.Parse(strings.NewReader(f[name]))
		must(t, err)
		for n := range page.Descendants() {
			if n.Type == html.ElementNode && (n.Parent.Data == "tbody" || attributeOf(n.Parent, "class") == "findings") {
				rows++
			}
		}
		name = fmt.Sprintf("%s--%d.html", strings.TrimSuffix(href, ".html"), part)
	}
	return rows
}

// Verifies: REQ-SITE
func TestEveryNumberOnTheOverviewLeadsToAListOfThatLength(t *testing.T) {
	t.Parallel()
	service := waivedService(t)
	for name, dir := range map[string]string{
		"one repository": buildSite(t, service, "--results junit.xml"),
		"a product":      buildSite(t, ledgerOf(t, service), "--across-repos"),
		"long lists":     buildSite(t, chainProject(t, 600), ""),
	} {
		site := readFolder(t, dir)
		page, err := html.Parse(strings.NewReader(site["index.html"]))
		must(t, err)
		numbers := numbersOn(page)
		if len(numbers) < 10 {
			t.Errorf("%s: the overview has only the numbers %v", name, numbers)
		}
		for _, n := range numbers {
			if site[n.href] == "" && n.href != "#limits" {
				t.Errorf("%s: %q leads to no page: %q", name, n.text, n.href)
			} else if rows := site.lengthOf(t, n.href); rows != n.value {
				t.Errorf("%s: %q leads to %s, which lists %d", name, n.text, n.href, rows)
			}
		}
	}
}
