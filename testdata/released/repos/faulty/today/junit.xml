<testsuite name="pytest">
  <testcase classname="tests.test_runs" name="test_fails"><failure message="no"/></testcase>
  <testcase classname="tests.test_runs" name="test_skipped"><skipped/></testcase>
</testsuite>
