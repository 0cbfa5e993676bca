@J6
Feature: Odd entries do no harm

  Scenario: Two entries name one directory
    Given "invoice-audit" is in another agent's directory
    And the registry reads {"hosts": [{"id": "a", "dir": "$OTHER"}, {"id": "b", "dir": "$OTHER"}, {"id": "c", "dir": "$OTHER/"}]}
    Then the host serves "invoice-audit" from disk, exactly once

  Scenario: Another entry names the host's own directory
    Given "invoice-audit" is in the host's own directory
    And the registry reads {"hosts": [{"id": "twin", "dir": "$OWN"}]}
    Then the host serves "invoice-audit" from disk, exactly once

  Scenario: An entry's directory is gone
    Given "invoice-audit" is in another agent's directory
    And the registry reads {"hosts": [{"id": "gone", "dir": "$GONE"}, {"id": "other", "dir": "$OTHER"}]}
    Then the host serves "invoice-audit"
