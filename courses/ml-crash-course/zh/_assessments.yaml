checkpoints:
  generalisation:
    - id: both-high
      q: 训练误差和验证误差都很高，而且相差无几。应该试试什么？
      options:
        - text: 更强的惩罚
          why: 模型本就过于僵硬，这会让它更受限。
        - text: 更少的训练数据
          why: 减少样本无助于发现遗漏的规律。
        - text: 更灵活的模型
          why: 两种误差都高，多半是欠拟合。
    - id: penalty-units
      q: 为什么在岭回归或 Lasso 之前要统一特征的尺度？
      options:
        - text: 让惩罚不受单位影响
          why: 权重的大小取决于特征的单位。
        - text: 为了去除噪声
          why: 缩放对信号和噪声的作用是一样的。
  tuning:
    - id: leaf-count
      q: 用 200 行数据训练一棵 `min_samples_leaf=20` 的树，最多有多少个叶节点？
      why: 每个叶节点至少需要 20 行，200 / 20 = 10。
    - id: edge
      q: 在深度 2、3、4 中搜索，结果选中了 4。下一步怎么做比较合理？
      options:
        - text: 认定 4 就是最佳深度
          why: 更大的深度还没有试过。
        - text: 向上扩大范围
          why: 胜出值位于边缘，范围之外可能还有更好的值。
final:
  - id: pick-model
    q: 你会选哪个模型？
    options:
      - text: 训练误差 0.00，验证误差 0.30
        why: 它记得很牢，预测却是三者中最差的。
      - text: 训练误差 0.10，验证误差 0.12
        why: 它在陌生数据上的误差最低。
      - text: 训练误差 0.25，验证误差 0.25
        why: 两种误差都高时，差距小也没有用。
  - id: less-flexible
    q: 哪些改动会降低模型的灵活度？请选出所有正确项。
    options:
      - text: 增加邻居数
        why: 对更多的点取平均，预测会更平滑。
      - text: 增大 `alpha`
        why: 更强的惩罚让权重更接近零。
      - text: 减小 `max_depth`
        why: 树能问的问题变少了。
      - text: 减小 `min_samples_leaf`
        why: 叶节点更小，树就能迎合个别数据。
  - id: few-features
    q: 某线性模型的 100 个权重中有 90 个恰好为零。它多半出自哪种方法？
    options:
      - text: Lasso
        why: 绝对值惩罚会去掉作用微弱的特征。
      - text: 岭回归
        why: 岭回归缩小权重，但很少让它们恰好为零。
  - id: candidates
    q: 网格中有三个设置，各取三个值，共有多少个候选？
    why: 3 × 3 × 3 = 27。
  - id: report
    q: 调参结束后，哪个分数最能估计模型在新数据上的表现？
    options:
      - text: 训练得分
        why: 模型已经见过这些数据。
      - text: 最高的验证得分
        why: 它正因为最高才被选中，所以往往偏乐观。
      - text: 从未动用过的测试集上的得分
        why: 这些数据既没影响训练，也没影响调参。
