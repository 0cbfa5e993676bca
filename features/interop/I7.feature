@I7
Feature: The log of removals only grows

  Scenario: A record is appended after the earlier lines
    Given the log of removals holds a record and a bad line
    And another agent has installed "invoice-audit" with a flat bundle and the version "1.10"
    When the host uninstalls "invoice-audit"
    Then the log of removals has its earlier lines, and then a full record of "invoice-audit"
