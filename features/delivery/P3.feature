@P3
Feature: A miss is quiet

  Scenario: Nothing is served for a prompt that matches nothing
    Given "invoice-audit" is in the host's own directory
    And the host serves "invoice-audit"
    Then the host serves nothing for an unrelated prompt, and reports no error
