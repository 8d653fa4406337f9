- id: overfitting
  term: 过拟合
  definition: 模型学进了训练数据中的噪声，导致对新数据的预测变差。
  lesson: overfitting
- id: underfitting
  term: 欠拟合
  definition: 模型过于简单或限制过多，没能抓住规律。
  lesson: overfitting
- id: validation-set
  term: 验证集
  definition: 不参与训练、用于比较模型和设置的样本。
  lesson: overfitting
- id: cross-validation
  term: 交叉验证
  definition: 把数据分成若干折，轮流用每一折验证，再对得分取平均。
  lesson: overfitting
- id: regularisation
  term: 正则化
  definition: 防止模型过于复杂的惩罚或约束。
  lesson: ridge-lasso
- id: ridge
  term: 岭回归
  definition: 对权重的平方和施加惩罚的线性回归。
  lesson: ridge-lasso
- id: lasso
  term: Lasso 回归
  definition: 对权重的绝对值之和施加惩罚的线性回归，能让部分权重为零。
  lesson: ridge-lasso
- id: hyperparameter
  term: 超参数
  definition: 训练前选定的设置，例如树的最大深度。
  lesson: tree-settings
- id: gini-impurity
  term: 基尼不纯度
  definition: 衡量一组数据中类别混杂程度的指标；类别完全一致时为零。
  lesson: tree-settings
- id: grid-search
  term: 网格搜索
  definition: 对所列超参数取值的每种组合逐一评估。
  lesson: grid-random-search
- id: random-search
  term: 随机搜索
  definition: 随机抽取固定数量的超参数组合进行评估。
  lesson: grid-random-search
- id: data-leakage
  term: 数据泄漏
  definition: 训练时用到了预测时无法获得的信息，使得分失真。
  lesson: grid-random-search
