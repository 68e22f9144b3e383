package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefox drives that browser by Marionette, its own protocol, in which a message is "LENGTH:JSON".
type firefox struct {
	t          *testing.T
	connection net.Conn
	replies    *bufio.Reader
}

// firefoxSettings let the browser choose a free port, and keep it off the network.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

func newFirefox(t *testing.T) *firefox {
	t.Helper()
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program, err = exec.LookPath("firefox")
	}
	need(t, err == nil, "firefox on the PATH")
	profile := folder{"user.js": firefoxSettings}.writeTo(t, t.TempDir())
	command := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	command.Env = append(os.Environ(), "HOME="+profile, "XDG_CONFIG_HOME="+profile, "XDG_CACHE_HOME="+profile)
	command.Stderr = t.Output()
	must(t, command.Start())
	f := &firefox{t: t}
	t.Cleanup(func() { f.quit(command) })

	var port []byte
	for deadline := time.Now().Add(time.Minute); len(port) == 0; time.Sleep(50 * time.Millisecond) {
		port, err = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if time.Now().After(deadline) {
			t.Fatalf("firefox does not listen: %v", err)
		}
	}
	f.connection, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	must(t, err)
	must(t, f.connection.SetDeadline(time.Now().Add(5*time.Minute)))
	f.replies = bufio.NewReader(f.connection)
	f.read() // It greets first.
	f.call("WebDriver:NewSession", map[string]any{})
	return f
}

// quit lets the browser close its profile, which is then removed. One that does not answer is killed.
func (f *firefox) quit(command *exec.Cmd) {
	patience := time.Duration(0)
	if f.connection != nil {
		defer f.connection.Close()
		const message = `[0,1,"Marionette:Quit",{}]`
		fmt.Fprintf(f.connection, "%d:%s", len(message), message)
		patience = time.Minute
	}
	defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
	_ = command.Wait() // How it ended says nothing of the site.
}

func (f *firefox) read() []byte {
	f.t.Helper()
	var length int
	_, err := fmt.Fscanf(f.replies, "%d:", &length)
	must(f.t, err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.replies, message)
	must(f.t, err)
	return message
}

func (f *firefox) call(name string, parameters map[string]any) json.RawMessage {
	f.t.Helper()
	message, err := json.Marshal([]any{0, 1, name, parameters})
	must(f.t, err)
	_, err = fmt.Fprintf(f.connection, "%d:%s", len(message), message)
	must(f.t, err)
	var reply [4]json.RawMessage
	must(f.t, json.Unmarshal(f.read(), &reply))
	failure, result := reply[2], reply[3]
	if string(failure) != "null" {
		f.t.Fatalf("%s: %s", name, failure)
	}
	return result
}

func (f *firefox) open(url string) {
	f.t.Helper()
	f.call("WebDriver:Navigate", map[string]any{"url": url})
}

// expect waits for an expression to have a value.
func (f *firefox) expect(expression, want string) {
	f.t.Helper()
	script := map[string]any{"script": "return String(" + expression + ")", "args": []any{}}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		var got struct{ Value string }
		must(f.t, json.Unmarshal(f.call("WebDriver:ExecuteScript", script), &got))
		if got.Value == want {
			return
		}
		if time.Now().After(deadline) {
			f.t.Fatalf("%s is\n%s\nwant\n%s", expression, got.Value, want)
		}
	}
}

func (f *firefox) typeInto(selector, keys string) {
	f.t.Helper()
	f.expect(fmt.Sprintf("!!document.querySelector(%q)", selector), "true")
	var found struct{ Value map[string]string }
	query := map[string]any{"using": "css selector", "value": selector}
	must(f.t, json.Unmarshal(f.call("WebDriver:FindElement", query), &found))
	const reference = "element-6066-11e4-a52e-4f735466cecf"
	f.call("WebDriver:ElementSendKeys", map[string]any{"id": found.Value[reference], "text": keys})
}

func (f *firefox) print() printout {
	f.t.Helper()
	var pdf struct{ Value []byte }
	must(f.t, json.Unmarshal(f.call("WebDriver:Print", map[string]any{"shrinkToFit": false}), &pdf))
	return readPDF(f.t, pdf.Value)
}

// Verifies: REQ-SITE
func TestTheSiteWorksFromFilesInFirefox(t *testing.T) {
	t.Parallel()
	const enter = "\ue007"
	dir, columns := wideProject(t)
	f, root := newFirefox(t), fileURL(buildSite(t, dir, ""))
	f.open(root + "items/R-9000.html")
	f.print().holds(t, columns...)
	f.typeInto("#search", "steps 07")
	f.expect(texts(".found li:first-child strong"), "R-7")

	f.open(root + "forward/r.html?show=gaps")
	f.expect(texts(".matrix tbody th a"), "R-1|R-9000")
	f.typeInto("input[name=q]", "root")
	f.expect(texts(".matrix tbody th a")+" + location.search", "R-1?q=root&show=gaps")

	f.open(root + "builder.html")
	f.typeInto("#pick", "R-58; R-60"+enter)
	f.expect(texts("textarea"), string(run(t, dir, 0, "impact R-58 R-60 --format markdown")))

	f.open(fileURL(foldedReport(t)) + "change.html")
	f.print().holds(t, numbered("test_all.py::test_%d", 2, 60)...)
}
