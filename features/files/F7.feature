@F7
Feature: The scan looks where skills are, and nowhere else

  Scenario Outline: A skill <where> is served
    Given "invoice-audit" is in the host's own directory
    And the file of "invoice-audit" moves to "<path>" in the host's own directory
    Then the host serves "invoice-audit"

    Examples:
      | where               | path                                  |
      | in category folders | finance/yearly/invoice-audit/SKILL.md |
      | in skill.md         | invoice-audit/skill.md                |

  Scenario Outline: A skill in <folder> is not served
    Given "invoice-audit" is in the host's own directory
    And the host serves "invoice-audit"
    When the file of "invoice-audit" moves to "<folder>/invoice-audit/SKILL.md" in the host's own directory
    And the host restarts
    Then the host no longer serves "invoice-audit"

    Examples:
      | folder       |
      | .git         |
      | node_modules |
      | .venv        |
      | venv         |
      | __pycache__  |
