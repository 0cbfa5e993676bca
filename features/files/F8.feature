@F8
Feature: One bad file costs no other skill

  Scenario Outline: One file is <bad>
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in the shared directory
    And a skill file in the host's own directory is <bad>
    Then the host serves "invoice-audit"
    And the host serves "garden-plan"

    Examples:
      | bad                  |
      | empty                |
      | binary               |
      | in a legacy encoding |
      | huge                 |
      | a named pipe         |

  Scenario: One file is unreadable
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in the shared directory
    And file permissions bind the host
    And a skill file in the host's own directory is unreadable
    Then the host serves "invoice-audit"
    And the host serves "garden-plan"
