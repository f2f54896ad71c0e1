#include "harness_list_node.h"
#include "harness_tree_node.h"

class Solution {
public:
    TreeNode* join(vector<ListNode*>&, string, char, double) { return nullptr; }
};
