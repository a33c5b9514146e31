<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>playground</name>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Lessons</source>
      <translation>课程(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Network</source>
      <translation>网络(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Training</source>
      <translation>训练(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>'balanced' makes all classes count alike; or type one number a class.</source>
      <translation>“平衡”使各类别同等重要；也可以为每个类别输入一个数。</translation>
    </message>
    <message>
      <source>'{label}' is {share:.1%} of the training rows, and only {found:.0%} of it is found.</source>
      <translation>“{label}”占训练集的 {share:.1%}，其中只有 {found:.0%} 被识别出来。</translation>
    </message>
    <message>
      <source>'{text}' is no value of {name}.</source>
      <translation>“{text}”不能作为 {name} 的值。</translation>
    </message>
    <message>
      <source>'{text}' is not a shape. Write 784 or 3x32x32.</source>
      <translation>“{text}”不是有效的形状。请写成 784 或 3x32x32。</translation>
    </message>
    <message>
      <source>'{text}' is not a whole number.</source>
      <translation>“{text}”不是整数。</translation>
    </message>
    <message>
      <source>+ and −, or drag the number</source>
      <translation>+ 和 −，或拖动数字</translation>
    </message>
    <message>
      <source>1 column</source>
      <translation>1 列</translation>
    </message>
    <message>
      <source>1 feature</source>
      <translation>1 个特征</translation>
    </message>
    <message>
      <source>1 layer</source>
      <translation>1 层</translation>
    </message>
    <message>
      <source>1 note</source>
      <translation>1 条提示</translation>
    </message>
    <message>
      <source>1 parameter</source>
      <translation>1 个参数</translation>
    </message>
    <message>
      <source>1 where z ≥ 0, else 0: the perceptron, trained by its own rule.</source>
      <translation>z ≥ 0 时为 1，否则为 0：即感知机，按其专用规则训练。</translation>
    </message>
    <message>
      <source>1,797 handwritten digits of 8×8 pixels (Alpaydin and Kaynak).</source>
      <translation>1,797 个 8×8 像素的手写数字（Alpaydin 和 Kaynak）。</translation>
    </message>
    <message>
      <source>150 flowers of three species, with 4 measurements (Fisher).</source>
      <translation>三个品种共 150 朵花，各有 4 项测量值（Fisher）。</translation>
    </message>
    <message>
      <source>178 wines of three cultivars, with 13 measurements (Forina et al.).</source>
      <translation>三个品种共 178 份葡萄酒，各有 13 项测量值（Forina 等）。</translation>
    </message>
    <message>
      <source>2,000 features within a budget of a million.</source>
      <translation>2,000 个特征，预算一百万个参数。</translation>
    </message>
    <message>
      <source>20 ReLU layers</source>
      <translation>20 层 ReLU</translation>
    </message>
    <message>
      <source>20 layers, skips alone</source>
      <translation>20 层，仅用残差连接</translation>
    </message>
    <message>
      <source>20 layers, small weights</source>
      <translation>20 层，权重过小</translation>
    </message>
    <message>
      <source>20 sigmoid layers</source>
      <translation>20 层 Sigmoid</translation>
    </message>
    <message>
      <source>20 sigmoid layers against their repair</source>
      <translation>20 层 Sigmoid 对其修复版</translation>
    </message>
    <message>
      <source>20 sigmoid layers, BatchNorm</source>
      <translation>20 层 Sigmoid，加 BatchNorm</translation>
    </message>
    <message>
      <source>20 sigmoid layers, repaired</source>
      <translation>20 层 Sigmoid，已修复</translation>
    </message>
    <message>
      <source>50 plain layers</source>
      <translation>50 层普通网络</translation>
    </message>
    <message>
      <source>50 residual layers</source>
      <translation>50 层残差网络</translation>
    </message>
    <message>
      <source>569 tumours, malignant or benign (Wolberg et al.).</source>
      <translation>569 例恶性或良性肿瘤（Wolberg 等）。</translation>
    </message>
    <message>
      <source>60,000 colour photographs of 32×32 pixels (Krizhevsky, Nair and Hinton).</source>
      <translation>60,000 张 32×32 像素的彩色照片（Krizhevsky、Nair 和 Hinton）。</translation>
    </message>
    <message>
      <source>64 filters of 3×3 need 1,792 parameters.</source>
      <translation>64 个 3×3 卷积核需要 1,792 个参数。</translation>
    </message>
    <message>
      <source>70,000 handwritten digits of 28×28 pixels (LeCun, Cortes and Burges).</source>
      <translation>70,000 个 28×28 像素的手写数字（LeCun、Cortes 和 Burges）。</translation>
    </message>
    <message>
      <source>70,000 pictures of clothes of 28×28 pixels (Xiao, Rasul and Vollgraf).</source>
      <translation>70,000 张 28×28 像素的服饰图片（Xiao、Rasul 和 Vollgraf）。</translation>
    </message>
    <message>
      <source>784-256-10</source>
      <translation>784-256-10</translation>
    </message>
    <message>
      <source>784-784-784-10</source>
      <translation>784-784-784-10</translation>
    </message>
    <message>
      <source>95% interval</source>
      <translation>95% 置信区间</translation>
    </message>
    <message>
      <source>95% intervals, same rows</source>
      <translation>95% 置信区间，同一批样本</translation>
    </message>
    <message>
      <source>A ReLU that is never positive has no slope, so nothing can bring it back.</source>
      <translation>加权和始终不为正的 ReLU 神经元导数为 0，无法自行恢复。</translation>
    </message>
    <message>
      <source>A built-in set. The Build screen opens your own.</source>
      <translation>内置数据集。要打开自己的数据，请到“搭建”界面。</translation>
    </message>
    <message>
      <source>A change applies to each that has the setting.</source>
      <translation>修改会应用到所有具有该设置的节点。</translation>
    </message>
    <message>
      <source>A common belief</source>
      <translation>常见的看法</translation>
    </message>
    <message>
      <source>A copy</source>
      <translation>副本</translation>
    </message>
    <message>
      <source>A curve needs rows of this class and of another.</source>
      <translation>绘制曲线需要这个类别和其他类别的数据。</translation>
    </message>
    <message>
      <source>A curve to fit: one number in, one number out.</source>
      <translation>待拟合的曲线：输入一个数，输出一个数。</translation>
    </message>
    <message>
      <source>A day or a moment.</source>
      <translation>某一天或某一时刻。</translation>
    </message>
    <message>
      <source>A dense layer reads the pixels</source>
      <translation>全连接层直接读取像素</translation>
    </message>
    <message>
      <source>A design can have {limit:,} nodes at most.</source>
      <translation>一个网络最多只能有 {limit:,} 个节点。</translation>
    </message>
    <message>
      <source>A digit, Enter, or double-click the number</source>
      <translation>按数字键或 Enter，或双击数字</translation>
    </message>
    <message>
      <source>A disc inside a ring.</source>
      <translation>圆环里套着一个圆盘。</translation>
    </message>
    <message>
      <source>A file…</source>
      <translation>文件…</translation>
    </message>
    <message>
      <source>A folder of pictures or IDX files…</source>
      <translation>图片或 IDX 文件所在的文件夹…</translation>
    </message>
    <message>
      <source>A folder…</source>
      <translation>文件夹…</translation>
    </message>
    <message>
      <source>A kept run is never cleared away.</source>
      <translation>保留的运行不会被自动清理。</translation>
    </message>
    <message>
      <source>A larger network fits, where more epochs and other rates do not.</source>
      <translation>增加轮次或更换学习率都不能拟合，增大网络则可以。</translation>
    </message>
    <message>
      <source>A larger network fits. This one may be too small, or only slow.</source>
      <translation>更大的网络能够拟合。当前网络可能太小，也可能只是学得慢。</translation>
    </message>
    <message>
      <source>A last look, at the test rows: {score}.</source>
      <translation>最后看一次测试集：{score}。</translation>
    </message>
    <message>
      <source>A lesson's own data must be one table or one .npz file.</source>
      <translation>课程自带的数据必须是一个表格或一个 .npz 文件。</translation>
    </message>
    <message>
      <source>A miss costs</source>
      <translation>一次漏报相当于</translation>
    </message>
    <message>
      <source>A network can be made of dense, convolution, pooling and normalisation layers, activations, add and concat.</source>
      <translation>网络可以由全连接、卷积、池化、归一化层以及激活、相加和拼接组成。</translation>
    </message>
    <message>
      <source>A neural network for {data}</source>
      <translation>用于 {data} 的神经网络</translation>
    </message>
    <message>
      <source>A node cannot feed itself.</source>
      <translation>节点不能连接到自身。</translation>
    </message>
    <message>
      <source>A number of parameters to stay within.</source>
      <translation>参数数量不应超过的上限。</translation>
    </message>
    <message>
      <source>A number, such as -999, that means no value.</source>
      <translation>表示没有值的数字，例如 -999。</translation>
    </message>
    <message>
      <source>A penalty on all that is passed on, which turns off useless values.</source>
      <translation>对传递出去的值施加惩罚，从而关掉无用的值。</translation>
    </message>
    <message>
      <source>A quantity</source>
      <translation>数量</translation>
    </message>
    <message>
      <source>A quantity. Cells that are not numbers count as missing.</source>
      <translation>一个数量。不是数字的单元格按缺失值处理。</translation>
    </message>
    <message>
      <source>A random rotation, which changes neither lengths nor angles.</source>
      <translation>随机旋转，既不改变长度，也不改变夹角。</translation>
    </message>
    <message>
      <source>A rare class is being missed</source>
      <translation>少数类被漏掉了</translation>
    </message>
    <message>
      <source>A real value</source>
      <translation>真实的值</translation>
    </message>
    <message>
      <source>A recording is at most {limit} pixels wide and high.</source>
      <translation>录制的宽度和高度最多为 {limit} 像素。</translation>
    </message>
    <message>
      <source>A scheduler needs Dask. {remedy}</source>
      <translation>使用调度器需要 Dask。{remedy}</translation>
    </message>
    <message>
      <source>A second '{given}' is called '{name}'.</source>
      <translation>第二个“{given}”已改名为“{name}”。</translation>
    </message>
    <message>
      <source>A shape alone can be counted but not trained. Choose some data.</source>
      <translation>只有形状时可以计算参数量，但不能训练。请选择数据。</translation>
    </message>
    <message>
      <source>A shape alone, for counting</source>
      <translation>仅形状，用于计数</translation>
    </message>
    <message>
      <source>A sigmoid gives 0 to 1, but after scaling the targets run from {low:.3g} to {high:.3g}, so {node} cannot reach them.</source>
      <translation>Sigmoid 的输出在 0 到 1 之间，但缩放后的目标值从 {low:.3g} 到 {high:.3g}，{node} 无法达到。</translation>
    </message>
    <message>
      <source>A simpler choice does better: it is behind {names}.</source>
      <translation>更简单的模型更好：它落后于{names}。</translation>
    </message>
    <message>
      <source>A simpler choice may do as well: it is not clearly ahead of {names}.</source>
      <translation>更简单的模型也许同样好：它并未明显领先于{names}。</translation>
    </message>
    <message>
      <source>A split by {named} cannot also be '{split}'.</source>
      <translation>按 {named} 划分时不能同时指定“{split}”。</translation>
    </message>
    <message>
      <source>A step has no slope, so no gradient reaches the layers before it.</source>
      <translation>阶跃函数导数为 0，梯度传不到它之前的层。</translation>
    </message>
    <message>
      <source>A step output learns by the perceptron rule, w ← w + rate (y − ŷ) x, whatever the optimiser and loss.</source>
      <translation>阶跃输出按感知机规则 w ← w + 学习率 (y − ŷ) x 学习，与优化器和损失无关。</translation>
    </message>
    <message>
      <source>A threshold is a probability, from 0 to 1.</source>
      <translation>阈值是概率，须在 0 到 1 之间。</translation>
    </message>
    <message>
      <source>A threshold picks out a class, and this model predicts a quantity.</source>
      <translation>阈值用于挑出某个类别，而此模型预测的是数值。</translation>
    </message>
    <message>
      <source>A typical error in the target's units, in which large ones count most.</source>
      <translation>以目标的单位表示的典型误差，大误差的影响最大。</translation>
    </message>
    <message>
      <source>A variation of the first rival.</source>
      <translation>第一个候选模型的一种变体。</translation>
    </message>
    <message>
      <source>About</source>
      <translation>关于</translation>
    </message>
    <message>
      <source>Accuracy</source>
      <translation>准确率</translation>
    </message>
    <message>
      <source>Accuracy on shifted images</source>
      <translation>图像平移后的准确率</translation>
    </message>
    <message>
      <source>Accuracy or R², or one that allows for a rare class.</source>
      <translation>准确率或 R²；有少数类时改用适合它的指标。</translation>
    </message>
    <message>
      <source>Accuracy, one row at a time</source>
      <translation>逐个样本预测的准确率</translation>
    </message>
    <message>
      <source>Accuracy, one row at a time with batch statistics</source>
      <translation>用批统计量逐个样本预测的准确率</translation>
    </message>
    <message>
      <source>Activation</source>
      <translation>激活函数</translation>
    </message>
    <message>
      <source>Activation spread</source>
      <translation>激活值标准差</translation>
    </message>
    <message>
      <source>Activations</source>
      <translation>激活值</translation>
    </message>
    <message>
      <source>Adam</source>
      <translation>Adam</translation>
    </message>
    <message>
      <source>Adam, with weight decay applied to the weights directly: p ← p (1 − rate · decay).</source>
      <translation>在 Adam 的基础上直接对权重做衰减：p ← p (1 − 学习率 · 衰减系数)。</translation>
    </message>
    <message>
      <source>AdamW</source>
      <translation>AdamW</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>相加</translation>
    </message>
    <message>
      <source>Add BatchNorm</source>
      <translation>添加 BatchNorm</translation>
    </message>
    <message>
      <source>Add BatchNorm and skips</source>
      <translation>添加 BatchNorm 和残差连接</translation>
    </message>
    <message>
      <source>Add LayerNorm</source>
      <translation>添加 LayerNorm</translation>
    </message>
    <message>
      <source>Add LayerNorm and skips</source>
      <translation>添加 LayerNorm 和残差连接</translation>
    </message>
    <message>
      <source>Add a node by name</source>
      <translation>按名称添加节点</translation>
    </message>
    <message>
      <source>Add a node…</source>
      <translation>添加节点…</translation>
    </message>
    <message>
      <source>Add a rival</source>
      <translation>添加候选模型</translation>
    </message>
    <message>
      <source>Add a rival to see which is better</source>
      <translation>添加一个候选模型，看看哪个更好</translation>
    </message>
    <message>
      <source>Add and erase points of this set with the mouse.</source>
      <translation>用鼠标在这个数据集中添加或擦除点。</translation>
    </message>
    <message>
      <source>Add as a rival</source>
      <translation>添加为候选模型</translation>
    </message>
    <message>
      <source>Add dropout</source>
      <translation>添加 Dropout</translation>
    </message>
    <message>
      <source>Add or remove a hidden layer.</source>
      <translation>增加或减少一个隐藏层。</translation>
    </message>
    <message>
      <source>Add skips</source>
      <translation>添加残差连接</translation>
    </message>
    <message>
      <source>Add {kind}</source>
      <translation>添加{kind}</translation>
    </message>
    <message>
      <source>Adds the layer's input to its output, where their shapes agree.</source>
      <translation>形状一致时，把该层的输入加到它的输出上。</translation>
    </message>
    <message>
      <source>Adds λ Σw² to the loss, which keeps weights small. Biases are spared.</source>
      <translation>在损失中加入 λ Σw²，使权重保持较小。不作用于偏置。</translation>
    </message>
    <message>
      <source>Adds λ Σ|w| to the loss, which drives many weights to 0.</source>
      <translation>在损失中加入 λ Σ|w|，使许多权重变为 0。</translation>
    </message>
    <message>
      <source>After the fix</source>
      <translation>修复后</translation>
    </message>
    <message>
      <source>Agreement with the mean of many dropped passes</source>
      <translation>与多次丢弃的平均结果的吻合度</translation>
    </message>
    <message>
      <source>All data</source>
      <translation>所有数据</translation>
    </message>
    <message>
      <source>All else stays as in the open project.</source>
      <translation>其余设置与当前项目相同。</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>All lessons</source>
      <translation>全部课程</translation>
    </message>
    <message>
      <source>All values are multiplied by 1 − rate at inference.</source>
      <translation>推理时所有值都乘以（1 − 丢弃率）。</translation>
    </message>
    <message>
      <source>All {count} cautions</source>
      <translation>全部 {count} 条警示</translation>
    </message>
    <message>
      <source>Always correct</source>
      <translation>总是校准</translation>
    </message>
    <message>
      <source>Amount</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>An activation and its slope</source>
      <translation>激活函数及其导数</translation>
    </message>
    <message>
      <source>An average row</source>
      <translation>平均的一行</translation>
    </message>
    <message>
      <source>An extra input x₁x₂, which makes XOR easy.</source>
      <translation>增加输入 x₁x₂，让异或更容易学。</translation>
    </message>
    <message>
      <source>An interval of {level:g} needs at least {count:,.0f} validation rows.</source>
      <translation>{level:g} 的区间至少需要 {count:,.0f} 个验证样本。</translation>
    </message>
    <message>
      <source>Animated GIF</source>
      <translation>GIF 动画</translation>
    </message>
    <message>
      <source>Animated WebP</source>
      <translation>WebP 动画</translation>
    </message>
    <message>
      <source>Another seed, other points.</source>
      <translation>换一个种子，就换一批点。</translation>
    </message>
    <message>
      <source>Any unit of this layer, by its number.</source>
      <translation>按编号选择本层的任一神经元。</translation>
    </message>
    <message>
      <source>Applies a function such as ReLU to every value.</source>
      <translation>对每个值应用 ReLU 之类的函数。</translation>
    </message>
    <message>
      <source>Arrange</source>
      <translation>整理</translation>
    </message>
    <message>
      <source>As PNG or SVG. A plot also saves as CSV.</source>
      <translation>保存为 PNG 或 SVG。图表还可以保存为 CSV。</translation>
    </message>
    <message>
      <source>As it is</source>
      <translation>保持不变</translation>
    </message>
    <message>
      <source>As suggested</source>
      <translation>按建议</translation>
    </message>
    <message>
      <source>At a rate of {rate:g}, the first step changes the weights by {percent:,.12g}%.</source>
      <translation>学习率为 {rate:g} 时，第一步使权重改变了 {percent:,.12g}%。</translation>
    </message>
    <message>
      <source>At a rate of {rate:g}, the training loss keeps jumping up by {jump:.0%}.</source>
      <translation>学习率为 {rate:g} 时，训练损失反复跳升 {jump:.0%}。</translation>
    </message>
    <message>
      <source>At a rate of {rate:g}, the training loss rose from {first:.3g} to {latest:.3g}.</source>
      <translation>学习率为 {rate:g} 时，训练损失从 {first:.3g} 升到了 {latest:.3g}。</translation>
    </message>
    <message>
      <source>At epoch {epoch:.4g}, {setting} went from {before} to {after}.</source>
      <translation>第 {epoch:.4g} 轮时，{setting}从 {before} 改为 {after}。</translation>
    </message>
    <message>
      <source>At epoch {epoch}, or a run's best if it ended on that: {verdict}</source>
      <translation>第 {epoch} 轮（已回到最佳权重的运行取其最佳轮次）：{verdict}</translation>
    </message>
    <message>
      <source>At epoch {epoch}: {verdict}</source>
      <translation>第 {epoch} 轮：{verdict}</translation>
    </message>
    <message>
      <source>At inference</source>
      <translation>推理时</translation>
    </message>
    <message>
      <source>At random</source>
      <translation>随机</translation>
    </message>
    <message>
      <source>At the start, the gradient's norm is {early:.2g} in {first} and {late:.2g} in {last}.</source>
      <translation>训练开始时，“{first}”的梯度范数为 {early:.2g}，“{last}”的为 {late:.2g}。</translation>
    </message>
    <message>
      <source>Auto</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Auto splits by time if the rows are in date order, and else at random. By group keeps a customer's rows together. By time tests on the latest rows.</source>
      <translation>“自动”在各行按日期排序时按时间划分，否则随机划分。“按组”使同一客户的行在一起。“按时间”用最新的行测试。</translation>
    </message>
    <message>
      <source>Auto: random</source>
      <translation>自动：随机</translation>
    </message>
    <message>
      <source>Auto: time</source>
      <translation>自动：按时间</translation>
    </message>
    <message>
      <source>Average</source>
      <translation>平均</translation>
    </message>
    <message>
      <source>Average precision</source>
      <translation>平均精确率</translation>
    </message>
    <message>
      <source>Average weights</source>
      <translation>权重平均</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Back to my work</source>
      <translation>回到我的工作</translation>
    </message>
    <message>
      <source>Backward</source>
      <translation>反向</translation>
    </message>
    <message>
      <source>Balance the class weights</source>
      <translation>平衡类别权重</translation>
    </message>
    <message>
      <source>Balanced accuracy</source>
      <translation>平衡准确率</translation>
    </message>
    <message>
      <source>Batch size</source>
      <translation>批大小</translation>
    </message>
    <message>
      <source>Batch statistics</source>
      <translation>批统计量</translation>
    </message>
    <message>
      <source>BatchNorm</source>
      <translation>BatchNorm</translation>
    </message>
    <message>
      <source>BatchNorm + skips</source>
      <translation>BatchNorm + 残差连接</translation>
    </message>
    <message>
      <source>BatchNorm and skips make the depth trainable.</source>
      <translation>BatchNorm 和残差连接让深层网络也能训练。</translation>
    </message>
    <message>
      <source>BatchNorm in {node} compares the rows of a batch, so a batch of one row cannot train it. Use a batch size of 2 or more, or LayerNorm.</source>
      <translation>{node} 中的 BatchNorm 要比较同一批次的各行，只有一行的批次无法训练它。请把批大小设为 2 或以上，或改用 LayerNorm。</translation>
    </message>
    <message>
      <source>BatchNorm needs a batch, so the example travels with {others} training rows. The errors and gradients are those of its own loss.</source>
      <translation>BatchNorm 需要一个批次，所以这个样本与 {others} 个训练样本一起计算。误差和梯度只来自它自己的损失。</translation>
    </message>
    <message>
      <source>BatchNorm or LayerNorm: brings values to mean 0 and variance 1.</source>
      <translation>BatchNorm 或 LayerNorm：把各值调整为均值 0、方差 1。</translation>
    </message>
    <message>
      <source>Before the fix</source>
      <translation>修复前</translation>
    </message>
    <message>
      <source>Beside other models</source>
      <translation>与其他模型对比</translation>
    </message>
    <message>
      <source>Best epoch</source>
      <translation>最佳轮次</translation>
    </message>
    <message>
      <source>Between cells: comma, semicolon, tab, bar, spaces, gaps (two spaces or more) or any one character.</source>
      <translation>单元格之间的符号：逗号、分号、制表符、竖线、空格、连续空格（两个或更多）或任意单个字符。</translation>
    </message>
    <message>
      <source>Bias</source>
      <translation>偏置</translation>
    </message>
    <message>
      <source>Blended in: {layers}</source>
      <translation>已融合：{layers}</translation>
    </message>
    <message>
      <source>Blending</source>
      <translation>正在融合</translation>
    </message>
    <message>
      <source>Blobs</source>
      <translation>点簇</translation>
    </message>
    <message>
      <source>Boosted trees</source>
      <translation>梯度提升树</translation>
    </message>
    <message>
      <source>Branches</source>
      <translation>分支</translation>
    </message>
    <message>
      <source>Breast cancer</source>
      <translation>乳腺癌</translation>
    </message>
    <message>
      <source>Budget</source>
      <translation>预算</translation>
    </message>
    <message>
      <source>Budget and memory</source>
      <translation>预算和内存</translation>
    </message>
    <message>
      <source>Build</source>
      <translation>搭建</translation>
    </message>
    <message>
      <source>By column</source>
      <translation>按列</translation>
    </message>
    <message>
      <source>By group</source>
      <translation>按分组</translation>
    </message>
    <message>
      <source>By seconds</source>
      <translation>按秒</translation>
    </message>
    <message>
      <source>By time</source>
      <translation>按时间</translation>
    </message>
    <message>
      <source>By true class</source>
      <translation>按真实类别</translation>
    </message>
    <message>
      <source>By {name}</source>
      <translation>按 {name}</translation>
    </message>
    <message>
      <source>Bypass</source>
      <translation>旁路</translation>
    </message>
    <message>
      <source>CIFAR-10</source>
      <translation>CIFAR-10</translation>
    </message>
    <message>
      <source>CSV table</source>
      <translation>CSV 表格</translation>
    </message>
    <message>
      <source>Can I trust it, and what do I do with it?</source>
      <translation>它可信吗？该怎么用？</translation>
    </message>
    <message>
      <source>Can the probabilities be trusted?</source>
      <translation>概率可信吗？</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancel a drag</source>
      <translation>取消拖动</translation>
    </message>
    <message>
      <source>Cancelled after {done} of {count} runs.</source>
      <translation>已取消，{count} 次运行中完成了 {done} 次。</translation>
    </message>
    <message>
      <source>Canvas</source>
      <translation>画幅</translation>
    </message>
    <message>
      <source>Category</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Challenges solved: {solved} of {all}</source>
      <translation>完成的挑战：{solved} / {all}</translation>
    </message>
    <message>
      <source>Chance given to true</source>
      <translation>真实类别的概率</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>修改</translation>
    </message>
    <message>
      <source>Change a weight</source>
      <translation>修改权重</translation>
    </message>
    <message>
      <source>Change data</source>
      <translation>更换数据</translation>
    </message>
    <message>
      <source>Change depth</source>
      <translation>修改深度</translation>
    </message>
    <message>
      <source>Change the network under Settings, press Train, then check. Your work is kept.</source>
      <translation>在“设置”中修改网络，点击“训练”，然后检查。进度会自动保存。</translation>
    </message>
    <message>
      <source>Change the target, the columns, the split or how the file is read.</source>
      <translation>修改目标、各列、划分方式或文件的读取方式。</translation>
    </message>
    <message>
      <source>Change this rival in place.</source>
      <translation>就地修改这个候选模型。</translation>
    </message>
    <message>
      <source>Change width</source>
      <translation>修改宽度</translation>
    </message>
    <message>
      <source>Change {name} to see what happens to the answer.</source>
      <translation>修改 {name}，看看答案如何变化。</translation>
    </message>
    <message>
      <source>Check my answer</source>
      <translation>检查答案</translation>
    </message>
    <message>
      <source>Check my network</source>
      <translation>检查我的网络</translation>
    </message>
    <message>
      <source>Choose a run in the table.</source>
      <translation>请在表格中选择一条运行记录。</translation>
    </message>
    <message>
      <source>Choose a setting and its values, then press Start.</source>
      <translation>选择一项设置及其取值，然后点击“开始”。</translation>
    </message>
    <message>
      <source>Choose all that apply.</source>
      <translation>可多选。</translation>
    </message>
    <message>
      <source>Choose on validation rows. Look at test rows once, at the end.</source>
      <translation>用验证集做选择。测试集只在最后看一次。</translation>
    </message>
    <message>
      <source>Choose one, the worst first</source>
      <translation>选一张，最差的在前</translation>
    </message>
    <message>
      <source>Choose rows that have the target</source>
      <translation>选择带有目标列的样本</translation>
    </message>
    <message>
      <source>Choose some data to train on.</source>
      <translation>请选择用于训练的数据。</translation>
    </message>
    <message>
      <source>Choose the class to look for</source>
      <translation>选择要找的类别</translation>
    </message>
    <message>
      <source>Choose the column to split by (--group-by or --order-by).</source>
      <translation>请选择用于划分的列（--group-by 或 --order-by）。</translation>
    </message>
    <message>
      <source>Choose the metric</source>
      <translation>选择指标</translation>
    </message>
    <message>
      <source>Choose the rows to predict</source>
      <translation>选择要预测的数据</translation>
    </message>
    <message>
      <source>Choose the threshold</source>
      <translation>选择阈值</translation>
    </message>
    <message>
      <source>Choose two different settings.</source>
      <translation>请选择两项不同的设置。</translation>
    </message>
    <message>
      <source>Choosing flatters that figure; the scores in Results allow for it.</source>
      <translation>挑选会使这个数字偏乐观；“结果”中的得分已扣除这一偏差。</translation>
    </message>
    <message>
      <source>Circles</source>
      <translation>同心圆</translation>
    </message>
    <message>
      <source>Class weights</source>
      <translation>类别权重</translation>
    </message>
    <message>
      <source>Class weights or the focal loss had bent its probabilities, so they were corrected.</source>
      <translation>类别权重或 Focal 损失使它的概率有偏，因此已做校准。</translation>
    </message>
    <message>
      <source>Class {n}</source>
      <translation>类别 {n}</translation>
    </message>
    <message>
      <source>Classes</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Classes for text and a few whole numbers, else regression.</source>
      <translation>文本或少数几种整数视为分类，其余视为回归。</translation>
    </message>
    <message>
      <source>Classes with no training rows or pictures, which the model cannot get right: {label}. They have {count:,} of the held-back rows.</source>
      <translation>以下类别没有训练行或训练图片，模型不可能答对：{label}。它们在留出行中占 {count:,} 行。</translation>
    </message>
    <message>
      <source>Classification</source>
      <translation>分类</translation>
    </message>
    <message>
      <source>Classification needs one target, and this data has several.</source>
      <translation>分类任务只能有一个目标，而这份数据有多个。</translation>
    </message>
    <message>
      <source>Clear</source>
      <translation>清空</translation>
    </message>
    <message>
      <source>Clear my answers and start again</source>
      <translation>清除答案并重新开始</translation>
    </message>
    <message>
      <source>Clear overlays</source>
      <translation>清除叠加</translation>
    </message>
    <message>
      <source>Click a node to change it.</source>
      <translation>单击节点即可修改。</translation>
    </message>
    <message>
      <source>Click an arrow, or turn the wheel over the units, to see the others.</source>
      <translation>点击箭头，或在神经元上滚动滚轮，查看其余神经元。</translation>
    </message>
    <message>
      <source>Click or drag on the plot to add points. The right button erases.</source>
      <translation>在图上单击或拖动可添加点，右键可擦除。</translation>
    </message>
    <message>
      <source>Click to add it after the selection, or drag it onto a wire.</source>
      <translation>单击可添加到所选节点之后，也可拖到连线上。</translation>
    </message>
    <message>
      <source>Click to bring these layers into view.</source>
      <translation>点击以显示这些层。</translation>
    </message>
    <message>
      <source>Click to edit any of the columns.</source>
      <translation>单击可修改任意一列。</translation>
    </message>
    <message>
      <source>Click-through model</source>
      <translation>点击率模型</translation>
    </message>
    <message>
      <source>Clip gradients</source>
      <translation>梯度裁剪</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Close the lessons, and bring back what you had open.</source>
      <translation>关闭课程，恢复你之前打开的内容。</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Colour</source>
      <translation>彩色</translation>
    </message>
    <message>
      <source>Colours</source>
      <translation>配色</translation>
    </message>
    <message>
      <source>Colours of the system</source>
      <translation>跟随系统配色</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>各列</translation>
    </message>
    <message>
      <source>Columns can be left out of a table only.</source>
      <translation>只有表格才能排除列。</translation>
    </message>
    <message>
      <source>Columns used</source>
      <translation>使用的列</translation>
    </message>
    <message>
      <source>Columns…</source>
      <translation>列设置…</translation>
    </message>
    <message>
      <source>Compare</source>
      <translation>比较</translation>
    </message>
    <message>
      <source>Concat</source>
      <translation>拼接</translation>
    </message>
    <message>
      <source>Concatenate it with {old}</source>
      <translation>与{old}拼接</translation>
    </message>
    <message>
      <source>Conclusion</source>
      <translation>结论</translation>
    </message>
    <message>
      <source>Confusion</source>
      <translation>混淆矩阵</translation>
    </message>
    <message>
      <source>Connect</source>
      <translation>连接</translation>
    </message>
    <message>
      <source>Connect {source} to {target}</source>
      <translation>将 {source} 连接到 {target}</translation>
    </message>
    <message>
      <source>Constant</source>
      <translation>常数</translation>
    </message>
    <message>
      <source>Conv</source>
      <translation>卷积</translation>
    </message>
    <message>
      <source>Convolutions on digits</source>
      <translation>用卷积识别数字</translation>
    </message>
    <message>
      <source>Convolutions on images</source>
      <translation>用卷积处理图像</translation>
    </message>
    <message>
      <source>Copied the PyTorch code.</source>
      <translation>已复制 PyTorch 代码。</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy or save a figure…</source>
      <translation>复制或保存图片…</translation>
    </message>
    <message>
      <source>Copy the whole file.</source>
      <translation>复制整个文件。</translation>
    </message>
    <message>
      <source>Copy, save or record this view</source>
      <translation>复制、保存或录制此视图</translation>
    </message>
    <message>
      <source>Cores for a large network. The result is the same with any number.</source>
      <translation>大型网络使用的核心数。无论用多少核心，结果都相同。</translation>
    </message>
    <message>
      <source>Correct if bent</source>
      <translation>有偏时校准</translation>
    </message>
    <message>
      <source>Correct the probabilities</source>
      <translation>校准概率</translation>
    </message>
    <message>
      <source>Correct them after class weights or the focal loss.</source>
      <translation>使用了类别权重或 Focal 损失时校准概率。</translation>
    </message>
    <message>
      <source>Cosine</source>
      <translation>余弦退火</translation>
    </message>
    <message>
      <source>Counting</source>
      <translation>参数计数</translation>
    </message>
    <message>
      <source>Cross-entropy</source>
      <translation>交叉熵</translation>
    </message>
    <message>
      <source>Cross-entropy for classes, MSE for quantities.</source>
      <translation>分类用交叉熵，回归用 MSE。</translation>
    </message>
    <message>
      <source>Cross-validated rows</source>
      <translation>交叉验证行</translation>
    </message>
    <message>
      <source>Curve fitting</source>
      <translation>曲线拟合</translation>
    </message>
    <message>
      <source>Cut</source>
      <translation>剪切</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Data</source>
      <translation>数据</translation>
    </message>
    <message>
      <source>Data from Python</source>
      <translation>来自 Python 的数据</translation>
    </message>
    <message>
      <source>Data seed</source>
      <translation>数据种子</translation>
    </message>
    <message>
      <source>Data: {name}.</source>
      <translation>数据：{name}。</translation>
    </message>
    <message>
      <source>Date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>Date order</source>
      <translation>日期顺序</translation>
    </message>
    <message>
      <source>Dead share</source>
      <translation>死神经元比例</translation>
    </message>
    <message>
      <source>Dead units</source>
      <translation>死神经元</translation>
    </message>
    <message>
      <source>Dead: units that give 0 for every row. Saturated: values on the flat ends of the activation. Update: the size of the next step over the size of the weights.</source>
      <translation>死神经元：对每一行都输出 0 的神经元。饱和：落在激活函数两端平坦区的值。更新：下一步的更新量与权重大小之比。</translation>
    </message>
    <message>
      <source>Decides the first weights, the order of the rows and dropout.</source>
      <translation>决定初始权重、数据顺序和 Dropout。</translation>
    </message>
    <message>
      <source>Decides which rows are held back.</source>
      <translation>决定留出哪些行。</translation>
    </message>
    <message>
      <source>Decimal mark</source>
      <translation>小数点符号</translation>
    </message>
    <message>
      <source>Decision</source>
      <translation>决策</translation>
    </message>
    <message>
      <source>Deep</source>
      <translation>深网络</translation>
    </message>
    <message>
      <source>Deep networks</source>
      <translation>深层网络</translation>
    </message>
    <message>
      <source>Deep, 609 parameters</source>
      <translation>深网络，609 个参数</translation>
    </message>
    <message>
      <source>Deeper</source>
      <translation>更深</translation>
    </message>
    <message>
      <source>Deeper is not better by itself.</source>
      <translation>单靠加深并不会更好。</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete {count} runs? This cannot be undone.</source>
      <translation>删除 {count} 次运行？此操作无法撤销。</translation>
    </message>
    <message>
      <source>Delete {name}? This cannot be undone.</source>
      <translation>删除 {name}？此操作无法撤销。</translation>
    </message>
    <message>
      <source>Dense</source>
      <translation>全连接</translation>
    </message>
    <message>
      <source>Dense on images</source>
      <translation>用全连接处理图像</translation>
    </message>
    <message>
      <source>Depth</source>
      <translation>深度</translation>
    </message>
    <message>
      <source>Design</source>
      <translation>设计</translation>
    </message>
    <message>
      <source>Design neural networks by clicking, watch them learn, and export the weights.</source>
      <translation>点点鼠标设计神经网络，观察它学习，并导出权重。</translation>
    </message>
    <message>
      <source>Designs blended</source>
      <translation>融合的设计数</translation>
    </message>
    <message>
      <source>Details</source>
      <translation>详情</translation>
    </message>
    <message>
      <source>Diabetes</source>
      <translation>糖尿病</translation>
    </message>
    <message>
      <source>Different units in layer 1</source>
      <translation>第 1 层中互不相同的神经元数</translation>
    </message>
    <message>
      <source>Digits</source>
      <translation>手写数字</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Disconnect</source>
      <translation>断开</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Dismiss. Help › Tour brings it back.</source>
      <translation>关闭。可从“帮助 › 导览”再次打开。</translation>
    </message>
    <message>
      <source>Distance from the true curve</source>
      <translation>与真实曲线的距离</translation>
    </message>
    <message>
      <source>Distribution</source>
      <translation>分布</translation>
    </message>
    <message>
      <source>Divides each step by the recent size of its gradient: p ← p − rate · g / √v.</source>
      <translation>每一步都除以近期梯度的大小：p ← p − 学习率 · g / √v。</translation>
    </message>
    <message>
      <source>Do not rely on this yet: {names} may give the answer away.</source>
      <translation>先不要采信：{names} 可能泄露了答案。</translation>
    </message>
    <message>
      <source>Do the intervals hold?</source>
      <translation>区间可靠吗？</translation>
    </message>
    <message>
      <source>Does not suit the data</source>
      <translation>与数据不匹配</translation>
    </message>
    <message>
      <source>Does switching units off at random help on new rows?</source>
      <translation>随机关闭神经元对新数据有帮助吗？</translation>
    </message>
    <message>
      <source>Don't save</source>
      <translation>不保存</translation>
    </message>
    <message>
      <source>Double-click its number to count with another size.</source>
      <translation>双击它的数字，可按其他尺寸计数。</translation>
    </message>
    <message>
      <source>Download</source>
      <translation>下载</translation>
    </message>
    <message>
      <source>Download {name}? It is {size} MB from {address}, and is kept in {folder}.</source>
      <translation>要下载 {name} 吗？大小为 {size} MB，来自 {address}，将保存在 {folder}。</translation>
    </message>
    <message>
      <source>Downloading {file}</source>
      <translation>正在下载 {file}</translation>
    </message>
    <message>
      <source>Download…</source>
      <translation>下载…</translation>
    </message>
    <message>
      <source>Drag a weight sideways, or click it and type.</source>
      <translation>左右拖动权重，或点击后输入数值。</translation>
    </message>
    <message>
      <source>Drag a wire near its end</source>
      <translation>拖动连线的末端</translation>
    </message>
    <message>
      <source>Drag from a node's dot</source>
      <translation>从节点的圆点拖出</translation>
    </message>
    <message>
      <source>Drag on the canvas, or Shift+click</source>
      <translation>在画布上拖动，或 Shift+单击</translation>
    </message>
    <message>
      <source>Drag over points to remove them.</source>
      <translation>在点上拖过即可移除。</translation>
    </message>
    <message>
      <source>Drag with the right or middle button, or with Space</source>
      <translation>按住右键、中键或空格键拖动</translation>
    </message>
    <message>
      <source>Draw a running average of each curve.</source>
      <translation>绘制每条曲线的滑动平均。</translation>
    </message>
    <message>
      <source>Draw here with the mouse, or shift the picture with the arrow keys.</source>
      <translation>用鼠标在这里绘画，或用方向键移动图片。</translation>
    </message>
    <message>
      <source>Draw it behind the live plots in Build.</source>
      <translation>把它画在“搭建”的实时图后面。</translation>
    </message>
    <message>
      <source>Draw points</source>
      <translation>画点</translation>
    </message>
    <message>
      <source>Draw points of at least two classes on the Prediction plot, or open a project that has them.</source>
      <translation>请在“预测”图上至少画出两个类别的点，或打开含有这些点的项目。</translation>
    </message>
    <message>
      <source>Draw the dropped units afresh.</source>
      <translation>重新抽取被丢弃的神经元。</translation>
    </message>
    <message>
      <source>Draw two classes or more on the Prediction plot.</source>
      <translation>请在“预测”图上画出至少两个类别。</translation>
    </message>
    <message>
      <source>Draw your own points</source>
      <translation>自己画点</translation>
    </message>
    <message>
      <source>Drawing</source>
      <translation>画板</translation>
    </message>
    <message>
      <source>Drawn points</source>
      <translation>手绘的点</translation>
    </message>
    <message>
      <source>Drifted: {change}</source>
      <translation>已漂移：{change}</translation>
    </message>
    <message>
      <source>Drop others</source>
      <translation>重新丢弃</translation>
    </message>
    <message>
      <source>Drop rate</source>
      <translation>丢弃率</translation>
    </message>
    <message>
      <source>Drop scaling</source>
      <translation>丢弃补偿</translation>
    </message>
    <message>
      <source>Dropout</source>
      <translation>Dropout</translation>
    </message>
    <message>
      <source>Dropout on</source>
      <translation>开启 Dropout</translation>
    </message>
    <message>
      <source>Duplicate</source>
      <translation>创建副本</translation>
    </message>
    <message>
      <source>ELU</source>
      <translation>ELU</translation>
    </message>
    <message>
      <source>Each branch gets the whole error, unchanged.</source>
      <translation>每个分支都原样得到全部误差。</translation>
    </message>
    <message>
      <source>Each cell is the median over the seeds. A stronger colour is better.</source>
      <translation>每格是各种子的中位数。颜色越浓越好。</translation>
    </message>
    <message>
      <source>Each column's share of the step from an average answer to this row's.</source>
      <translation>从平均答案到这一行的答案，每一列各占多少。</translation>
    </message>
    <message>
      <source>Each curve is the mean answer when that one column is changed in every row.</source>
      <translation>每条曲线是在所有行中只改变这一列时的平均结果。</translation>
    </message>
    <message>
      <source>Each design appears here as it finishes.</source>
      <translation>每个设计完成后会显示在这里。</translation>
    </message>
    <message>
      <source>Each dot is a design. Below 100% it beats the one that the search began with.</source>
      <translation>每个点是一个设计。低于 100% 表示胜过起始设计。</translation>
    </message>
    <message>
      <source>Each dot is the median over the seeds, and its bar is their range.</source>
      <translation>每个点是各随机种子的中位数，竖线表示其范围。</translation>
    </message>
    <message>
      <source>Each input gets its own part of the error.</source>
      <translation>每个输入各自得到属于它的那部分误差。</translation>
    </message>
    <message>
      <source>Each layer enlarges the signal that passes through, so every step overshoots.</source>
      <translation>信号每过一层都会放大，导致每一步的更新都过大。</translation>
    </message>
    <message>
      <source>Each layer shrinks the signal that passes through, until none is left to learn.</source>
      <translation>信号每过一层都会缩小，最后小到无法用于学习。</translation>
    </message>
    <message>
      <source>Each line is the median over the seeds, and its band is their range.</source>
      <translation>每条线是各种子的中位数，色带是它们的范围。</translation>
    </message>
    <message>
      <source>Each line of {file} is in quotes as a whole, so it has one column. A spreadsheet does that when it misreads the separator. Use the original export.</source>
      <translation>{file} 的每一行都被整个放在引号里，所以只有一列。电子表格软件认错分隔符时就会这样。请使用最初导出的文件。</translation>
    </message>
    <message>
      <source>Each overshoot gave a larger gradient, and so a still larger overshoot.</source>
      <translation>过大的更新带来更大的梯度，下一步的更新因此更大。</translation>
    </message>
    <message>
      <source>Each rival trains this often, from other weights.</source>
      <translation>每个候选模型从不同的初始权重训练这么多次。</translation>
    </message>
    <message>
      <source>Each row has {count:,} values, and the limit is {limit:,}. Check that the rows come first in the array, or make the pictures smaller.</source>
      <translation>每行有 {count:,} 个值，上限是 {limit:,}。请确认数组的第一维是行，或把图片缩小。</translation>
    </message>
    <message>
      <source>Each row is a layer, and time runs to the right. Click to go to a moment.</source>
      <translation>每行是一层，时间从左向右。单击可跳到某一时刻。</translation>
    </message>
    <message>
      <source>Each row needs {wanted} values, but these have {found}.</source>
      <translation>每行需要 {wanted} 个值，而这些行有 {found} 个。</translation>
    </message>
    <message>
      <source>Each row's true value, and the band in which the model expects it.</source>
      <translation>每个样本的真实值，以及模型预计它所在的范围。</translation>
    </message>
    <message>
      <source>Each run at its best epoch: {verdict}</source>
      <translation>各运行取其最佳轮次：{verdict}</translation>
    </message>
    <message>
      <source>Each target has errors of its own.</source>
      <translation>每个目标各有自己的误差。</translation>
    </message>
    <message>
      <source>Each thin line is a unit's value times its weight in Output.</source>
      <translation>每条细线是一个神经元的值乘以它在输出层的权重。</translation>
    </message>
    <message>
      <source>Each unit's share of the fit</source>
      <translation>各神经元对拟合的贡献</translation>
    </message>
    <message>
      <source>Each value gets a row here. Click a heading to sort them.</source>
      <translation>每个取值在这里占一行。点击表头可以排序。</translation>
    </message>
    <message>
      <source>Each value is trained this often, on one split.</source>
      <translation>每个值在同一数据划分上训练这么多次。</translation>
    </message>
    <message>
      <source>Early stopping watches the validation loss, but no rows are held back for that, so training will not stop early.</source>
      <translation>早停依据的是验证损失，但目前没有验证集，因此训练不会提前停止。</translation>
    </message>
    <message>
      <source>Eases the rate to 0 at the last epoch: (1 + cos(π · epoch / epochs)) / 2.</source>
      <translation>让学习率在最后一轮平缓降到 0：(1 + cos(π · 当前轮次 / 总轮次)) / 2。</translation>
    </message>
    <message>
      <source>Edit it in Build, which also gets the weights of its first seed.</source>
      <translation>在“搭建”中编辑它，并带上它第一个种子的权重。</translation>
    </message>
    <message>
      <source>Edits in Build change this rival. Click to end that.</source>
      <translation>在“搭建”中的编辑会改变这个候选模型。点击即可停止跟随。</translation>
    </message>
    <message>
      <source>Effect</source>
      <translation>影响</translation>
    </message>
    <message>
      <source>Effect of {name}</source>
      <translation>{name} 的影响</translation>
    </message>
    <message>
      <source>Eight teeth: a curve that is easy to build by folding, and hard to learn.</source>
      <translation>八个齿：用对折很容易构造，却很难通过训练学到。</translation>
    </message>
    <message>
      <source>Empty columns with no name left out: {count}.</source>
      <translation>已略去 {count} 个没有名称的空列。</translation>
    </message>
    <message>
      <source>Empty rows left out: {count:,} (line {lines}).</source>
      <translation>已略去 {count:,} 个空行（第 {lines} 行）。</translation>
    </message>
    <message>
      <source>Encoded as {count:,} inputs</source>
      <translation>编码为 {count:,} 个输入</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>End of the lesson</source>
      <translation>本课结束</translation>
    </message>
    <message>
      <source>Epoch</source>
      <translation>轮次</translation>
    </message>
    <message>
      <source>Epoch {epoch}: {share:.1%} near {value}</source>
      <translation>第 {epoch} 轮：{share:.1%} 在 {value} 附近</translation>
    </message>
    <message>
      <source>Epochs</source>
      <translation>轮次</translation>
    </message>
    <message>
      <source>Epochs (all count if Patience ends the run)</source>
      <translation>轮次（早停时按设定的轮次计）</translation>
    </message>
    <message>
      <source>Epochs between steps down.</source>
      <translation>每隔多少轮降低一次。</translation>
    </message>
    <message>
      <source>Epochs run</source>
      <translation>已训练轮次</translation>
    </message>
    <message>
      <source>Equal parameters</source>
      <translation>参数量相同</translation>
    </message>
    <message>
      <source>Erase</source>
      <translation>擦除</translation>
    </message>
    <message>
      <source>Erase points</source>
      <translation>擦除点</translation>
    </message>
    <message>
      <source>Errors</source>
      <translation>错误</translation>
    </message>
    <message>
      <source>Esc</source>
      <translation>Esc</translation>
    </message>
    <message>
      <source>Evaluate on a file…</source>
      <translation>用文件评估…</translation>
    </message>
    <message>
      <source>Evaluate…</source>
      <translation>评估…</translation>
    </message>
    <message>
      <source>Even at width 1 this design has {count:,} parameters, more than {budget:,}.</source>
      <translation>即使宽度为 1，这个网络也有 {count:,} 个参数，超过了 {budget:,}。</translation>
    </message>
    <message>
      <source>Every layer's gradient is equally close to nothing.</source>
      <translation>每一层的梯度都同样接近于零。</translation>
    </message>
    <message>
      <source>Every network has an Input and an Output.</source>
      <translation>每个网络都必须有输入和输出节点。</translation>
    </message>
    <message>
      <source>Every row has the class '{label}', so there is nothing to tell apart. Choose another target, or add rows of another class.</source>
      <translation>所有行的类别都是“{label}”，没有可区分的内容。请另选目标，或添加其他类别的数据。</translation>
    </message>
    <message>
      <source>Every row or picture came out the same, so nothing can be learned.</source>
      <translation>读入的每一行或每张图片都完全相同，因此无法学到任何东西。</translation>
    </message>
    <message>
      <source>Every run has stopped early or failed. Change a rival, or Reset.</source>
      <translation>所有运行都已提前停止或失败。请修改某个候选模型，或者重置。</translation>
    </message>
    <message>
      <source>Every unit sees every input: a = g(W x + b).</source>
      <translation>每个神经元都接收全部输入：a = g(W x + b)。</translation>
    </message>
    <message>
      <source>Every value, as the finished network computes it.</source>
      <translation>网络在推理时算出的各个数值。</translation>
    </message>
    <message>
      <source>Every weight gets the value that you choose, so a layer's units stay identical.</source>
      <translation>所有权重都取你指定的值，因此同一层的神经元始终相同。</translation>
    </message>
    <message>
      <source>Every weight is 0, so no gradient reaches the hidden layers.</source>
      <translation>所有权重都是 0，因此梯度到不了隐藏层。</translation>
    </message>
    <message>
      <source>Exact GELU</source>
      <translation>精确 GELU</translation>
    </message>
    <message>
      <source>Exact labels</source>
      <translation>严格区分标签</translation>
    </message>
    <message>
      <source>Example</source>
      <translation>样本</translation>
    </message>
    <message>
      <source>Explain</source>
      <translation>解释</translation>
    </message>
    <message>
      <source>Explained</source>
      <translation>解释对象</translation>
    </message>
    <message>
      <source>Explaining</source>
      <translation>正在解释</translation>
    </message>
    <message>
      <source>Explaining…</source>
      <translation>正在解释…</translation>
    </message>
    <message>
      <source>Export PyTorch code</source>
      <translation>导出 PyTorch 代码</translation>
    </message>
    <message>
      <source>Export PyTorch code…</source>
      <translation>导出 PyTorch 代码…</translation>
    </message>
    <message>
      <source>Export a report</source>
      <translation>导出报告</translation>
    </message>
    <message>
      <source>Export a report…</source>
      <translation>导出报告…</translation>
    </message>
    <message>
      <source>Export the best weights</source>
      <translation>导出最佳权重</translation>
    </message>
    <message>
      <source>Export the best weights…</source>
      <translation>导出最佳权重…</translation>
    </message>
    <message>
      <source>Export the run</source>
      <translation>导出运行</translation>
    </message>
    <message>
      <source>Export to ONNX</source>
      <translation>导出为 ONNX</translation>
    </message>
    <message>
      <source>Export to ONNX…</source>
      <translation>导出为 ONNX…</translation>
    </message>
    <message>
      <source>Export weights</source>
      <translation>导出权重</translation>
    </message>
    <message>
      <source>Export weights…</source>
      <translation>导出权重…</translation>
    </message>
    <message>
      <source>Exported all {count} members to {file}.</source>
      <translation>已将全部 {count} 个成员导出到 {file}。</translation>
    </message>
    <message>
      <source>Exported the {which} weights, from epoch {epoch:,.0f} (step {step:,}), to {file}.</source>
      <translation>已将第 {epoch:,.0f} 轮（第 {step:,} 步）的{which}权重导出到 {file}。</translation>
    </message>
    <message>
      <source>Exported {name} to {file}.</source>
      <translation>已将 {name} 导出到 {file}。</translation>
    </message>
    <message>
      <source>Exporting {file}</source>
      <translation>正在导出 {file}</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Extra inputs for each of a table's numbers, each rising from 0 to 1 over a part of its range. They make sharp thresholds easy to learn.</source>
      <translation>为表格的每个数值列增加若干输入，各自在取值范围的一段上从 0 升到 1，使陡峭的阈值更容易学习。</translation>
    </message>
    <message>
      <source>Extra inputs sin 6x₁ and sin 6x₂, for what repeats.</source>
      <translation>增加输入 sin 6x₁ 和 sin 6x₂，适合周期性的图案。</translation>
    </message>
    <message>
      <source>Extra inputs x₁² and x₂², which make circles easy.</source>
      <translation>增加输入 x₁² 和 x₂²，让圆形更容易学。</translation>
    </message>
    <message>
      <source>F1</source>
      <translation>F1</translation>
    </message>
    <message>
      <source>Fashion-MNIST</source>
      <translation>Fashion-MNIST</translation>
    </message>
    <message>
      <source>Feature</source>
      <translation>特征</translation>
    </message>
    <message>
      <source>Fewer settings</source>
      <translation>收起设置</translation>
    </message>
    <message>
      <source>Figure</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>Fill the window, or go back</source>
      <translation>铺满窗口或还原</translation>
    </message>
    <message>
      <source>Filters</source>
      <translation>卷积核数</translation>
    </message>
    <message>
      <source>Find a column</source>
      <translation>查找列</translation>
    </message>
    <message>
      <source>Find a good network</source>
      <translation>寻找好网络</translation>
    </message>
    <message>
      <source>Find a row</source>
      <translation>查找一行</translation>
    </message>
    <message>
      <source>Find by file</source>
      <translation>按文件名查找</translation>
    </message>
    <message>
      <source>Find by line</source>
      <translation>按行号查找</translation>
    </message>
    <message>
      <source>Find by number</source>
      <translation>按序号查找</translation>
    </message>
    <message>
      <source>Find by {name}</source>
      <translation>按 {name} 查找</translation>
    </message>
    <message>
      <source>Find the data</source>
      <translation>查找数据</translation>
    </message>
    <message>
      <source>Find the data…</source>
      <translation>查找数据…</translation>
    </message>
    <message>
      <source>Find this share of the class, with the fewest rows.</source>
      <translation>用最少的样本找出该类别的这一比例。</translation>
    </message>
    <message>
      <source>Find {name}</source>
      <translation>查找 {name}</translation>
    </message>
    <message>
      <source>Finding {name}: {score}.</source>
      <translation>识别 {name}：{score}。</translation>
    </message>
    <message>
      <source>Findings</source>
      <translation>诊断</translation>
    </message>
    <message>
      <source>Findings need the training data, which was not at hand.</source>
      <translation>诊断需要训练数据，但没有找到。</translation>
    </message>
    <message>
      <source>Finish</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>Finished after {epochs:,.0f} epochs. The best weights are of epoch {best:,.0f}.</source>
      <translation>训练在 {epochs:,.0f} 轮后结束。最佳权重来自第 {best:,.0f} 轮。</translation>
    </message>
    <message>
      <source>Finished. The model averages {count} members, each with its best weights.</source>
      <translation>训练完成。模型对 {count} 个成员取平均，每个成员都使用其最佳权重。</translation>
    </message>
    <message>
      <source>Finished. The model averages {count} members.</source>
      <translation>训练完成。模型对 {count} 个成员取平均。</translation>
    </message>
    <message>
      <source>First networks</source>
      <translation>入门网络</translation>
    </message>
    <message>
      <source>First rows</source>
      <translation>前几行</translation>
    </message>
    <message>
      <source>First weights and learning rates are made for inputs of about size 1.</source>
      <translation>初始权重和学习率都是按大小约为 1 的输入设计的。</translation>
    </message>
    <message>
      <source>Fit</source>
      <translation>全览</translation>
    </message>
    <message>
      <source>Fit the graph</source>
      <translation>显示整个网络</translation>
    </message>
    <message>
      <source>Fit the probabilities to the validation rows.</source>
      <translation>用验证集校准概率。</translation>
    </message>
    <message>
      <source>Fit widths to budget</source>
      <translation>按预算调整宽度</translation>
    </message>
    <message>
      <source>Fitting a simpler model: {name}</source>
      <translation>正在拟合更简单的模型：{name}</translation>
    </message>
    <message>
      <source>Fitting simpler models</source>
      <translation>正在拟合更简单的模型</translation>
    </message>
    <message>
      <source>Fix and compare</source>
      <translation>修复并对比</translation>
    </message>
    <message>
      <source>Fix: {fix}.</source>
      <translation>修复方法：{fix}。</translation>
    </message>
    <message>
      <source>Flag as many rows as can be, with this share of them right.</source>
      <translation>在正确比例达到此值的前提下，标记尽可能多的样本。</translation>
    </message>
    <message>
      <source>Flag the rows that are at least this likely.</source>
      <translation>标记概率至少达到此值的样本。</translation>
    </message>
    <message>
      <source>Flag the top</source>
      <translation>标记最靠前的</translation>
    </message>
    <message>
      <source>Flag this share of all rows, the likeliest first.</source>
      <translation>按概率从高到低，标记全部样本中的这一比例。</translation>
    </message>
    <message>
      <source>Flagged</source>
      <translation>已标记</translation>
    </message>
    <message>
      <source>Focal</source>
      <translation>Focal</translation>
    </message>
    <message>
      <source>Focal loss</source>
      <translation>Focal 损失</translation>
    </message>
    <message>
      <source>Focal α</source>
      <translation>Focal α</translation>
    </message>
    <message>
      <source>Focal γ</source>
      <translation>Focal γ</translation>
    </message>
    <message>
      <source>Folders that gave no picture were left out: {count:,} ({files}).</source>
      <translation>已排除没有可用图片的文件夹：{count:,}（{files}）。</translation>
    </message>
    <message>
      <source>Folds</source>
      <translation>折数</translation>
    </message>
    <message>
      <source>Follow the chosen row through the network.</source>
      <translation>跟随所选的行穿过网络。</translation>
    </message>
    <message>
      <source>Follows Build</source>
      <translation>跟随搭建</translation>
    </message>
    <message>
      <source>Forward</source>
      <translation>前向</translation>
    </message>
    <message>
      <source>Four rivals fit side by side. Remove one, or vary a setting.</source>
      <translation>最多并排四个候选模型。请移除一个，或改用扫描设置。</translation>
    </message>
    <message>
      <source>Free text or an identifier.</source>
      <translation>自由文本或标识符。</translation>
    </message>
    <message>
      <source>From Build</source>
      <translation>来自搭建</translation>
    </message>
    <message>
      <source>From a probability of</source>
      <translation>概率不低于</translation>
    </message>
    <message>
      <source>From another seed it fits as it is, so this start was unlucky.</source>
      <translation>换一个随机种子就能拟合，说明这次的初始权重不理想。</translation>
    </message>
    <message>
      <source>Full</source>
      <translation>全速</translation>
    </message>
    <message>
      <source>Furthest epoch</source>
      <translation>最大轮次</translation>
    </message>
    <message>
      <source>GELU</source>
      <translation>GELU</translation>
    </message>
    <message>
      <source>Gain</source>
      <translation>增益</translation>
    </message>
    <message>
      <source>Gain, {widths} {activation}</source>
      <translation>增益，{widths} {activation}</translation>
    </message>
    <message>
      <source>Give a number above 0, such as 5.</source>
      <translation>请输入大于 0 的数，例如 5。</translation>
    </message>
    <message>
      <source>Give a number between −{limit:,.0f} and {limit:,.0f}.</source>
      <translation>请输入 −{limit:,.0f} 到 {limit:,.0f} 之间的数。</translation>
    </message>
    <message>
      <source>Give a number, or choose none.</source>
      <translation>请输入数字，或选择“无”。</translation>
    </message>
    <message>
      <source>Give a search from 1 to {limit:,} seconds.</source>
      <translation>搜索时间须在 1 到 {limit:,} 秒之间。</translation>
    </message>
    <message>
      <source>Give a share, such as 0.3 or 30%.</source>
      <translation>请输入比例，例如 0.3 或 30%。</translation>
    </message>
    <message>
      <source>Give an interval from 0.5 to 0.999, such as 0.9.</source>
      <translation>区间须在 0.5 到 0.999 之间，例如 0.9。</translation>
    </message>
    <message>
      <source>Give from 1 to {limit} seeds.</source>
      <translation>种子数应为 1 至 {limit}。</translation>
    </message>
    <message>
      <source>Give it a name of your own.</source>
      <translation>为它另起一个名称。</translation>
    </message>
    <message>
      <source>Give the data as a path, a DataFrame, or a pair of arrays (x, y).</source>
      <translation>请以路径、DataFrame 或一对数组 (x, y) 的形式提供数据。</translation>
    </message>
    <message>
      <source>Give the layers as a list, as in hidden=[64, 32].</source>
      <translation>请以列表形式给出各层，例如 hidden=[64, 32]。</translation>
    </message>
    <message>
      <source>Give the rows as a path, a pandas.DataFrame or an array, not as a dict.</source>
      <translation>请以路径、pandas.DataFrame 或数组的形式提供数据，而不是字典。</translation>
    </message>
    <message>
      <source>Gives each sample mean 0 and variance 1 over its units, then learns scale and shift.</source>
      <translation>使每个样本在各神经元上均值为 0、方差为 1，再学习缩放和平移。</translation>
    </message>
    <message>
      <source>Gives each unit mean 0 and variance 1 over the batch, then learns scale and shift.</source>
      <translation>使每个神经元在批次内均值为 0、方差为 1，再学习缩放和平移。</translation>
    </message>
    <message>
      <source>Global average</source>
      <translation>全局平均</translation>
    </message>
    <message>
      <source>Global max</source>
      <translation>全局最大</translation>
    </message>
    <message>
      <source>Glossary</source>
      <translation>术语表</translation>
    </message>
    <message>
      <source>Go back to its project and weights. Undo returns.</source>
      <translation>回到它的项目和权重。可以撤销。</translation>
    </message>
    <message>
      <source>Go back to the first weights (Shift+F5).</source>
      <translation>回到初始权重（Shift+F5）。</translation>
    </message>
    <message>
      <source>Go back to the first weights.</source>
      <translation>恢复到初始权重。</translation>
    </message>
    <message>
      <source>Go to a lesson</source>
      <translation>转到课程</translation>
    </message>
    <message>
      <source>Goals</source>
      <translation>目标</translation>
    </message>
    <message>
      <source>Gradient gap in orders of magnitude</source>
      <translation>梯度相差的数量级</translation>
    </message>
    <message>
      <source>Gradient norm</source>
      <translation>梯度范数</translation>
    </message>
    <message>
      <source>Gradient norm by layer</source>
      <translation>各层梯度范数</translation>
    </message>
    <message>
      <source>Gradient of layer 3 at the start</source>
      <translation>开始时第 3 层的梯度</translation>
    </message>
    <message>
      <source>Gradient of the third layer from the end at the start</source>
      <translation>开始时倒数第 3 层的梯度</translation>
    </message>
    <message>
      <source>Gradients</source>
      <translation>梯度</translation>
    </message>
    <message>
      <source>Gradients and optimiser</source>
      <translation>梯度和优化器</translation>
    </message>
    <message>
      <source>Grey</source>
      <translation>灰度</translation>
    </message>
    <message>
      <source>Grey if the pictures are.</source>
      <translation>原图是灰度图时使用灰度。</translation>
    </message>
    <message>
      <source>He</source>
      <translation>He</translation>
    </message>
    <message>
      <source>He for ReLU and its relatives, Xavier for tanh, sigmoid and Output.</source>
      <translation>ReLU 及其变体用 He；Tanh、Sigmoid 和输出层用 Xavier。</translation>
    </message>
    <message>
      <source>He initialisation keeps the signal's size.</source>
      <translation>He 初始化让信号的大小保持不变。</translation>
    </message>
    <message>
      <source>He uniform</source>
      <translation>He 均匀</translation>
    </message>
    <message>
      <source>Header</source>
      <translation>表头</translation>
    </message>
    <message>
      <source>Height</source>
      <translation>高度</translation>
    </message>
    <message>
      <source>Hidden layers</source>
      <translation>隐藏层</translation>
    </message>
    <message>
      <source>Histograms</source>
      <translation>直方图</translation>
    </message>
    <message>
      <source>How a gradient becomes a change in the weights.</source>
      <translation>如何把梯度变成权重的更新。</translation>
    </message>
    <message>
      <source>How does it compute, and what has it learned?</source>
      <translation>它如何计算？学到了什么？</translation>
    </message>
    <message>
      <source>How each layer's values are spread at the chosen moment.</source>
      <translation>所选时刻各层数值的分布。</translation>
    </message>
    <message>
      <source>How each part of the picture moves the answer from that for the mean picture.</source>
      <translation>与平均图片的答案相比，图片的各部分使答案如何变化。</translation>
    </message>
    <message>
      <source>How each weight would change, and the loss with it.</source>
      <translation>每个权重将如何变化，损失又随之如何变化。</translation>
    </message>
    <message>
      <source>How far a filter moves at a time.</source>
      <translation>卷积核每次移动多远。</translation>
    </message>
    <message>
      <source>How far each column moves an answer, on average. Click one for its effect.</source>
      <translation>每一列平均使答案变化多少。单击一列可查看它的影响。</translation>
    </message>
    <message>
      <source>How far each step goes.</source>
      <translation>每一步走多远。</translation>
    </message>
    <message>
      <source>How far off may an answer be?</source>
      <translation>答案可能差多少？</translation>
    </message>
    <message>
      <source>How far the answer is from the target.</source>
      <translation>答案与目标值相差多少。</translation>
    </message>
    <message>
      <source>How far the arms reach.</source>
      <translation>旋臂伸展多远。</translation>
    </message>
    <message>
      <source>How far the disease went in 442 patients (Efron et al.).</source>
      <translation>442 名患者的病情进展（Efron 等）。</translation>
    </message>
    <message>
      <source>How far the window moves at a time.</source>
      <translation>窗口每次移动多远。</translation>
    </message>
    <message>
      <source>How good is it?</source>
      <translation>它有多好？</translation>
    </message>
    <message>
      <source>How long the rate rises.</source>
      <translation>学习率上升持续多久。</translation>
    </message>
    <message>
      <source>How long to search. It can be stopped sooner.</source>
      <translation>搜索多长时间。可以提前停止。</translation>
    </message>
    <message>
      <source>How many Dense layers stand between Input and Output.</source>
      <translation>输入和输出之间有多少个全连接层。</translation>
    </message>
    <message>
      <source>How many hidden Dense layers there are.</source>
      <translation>全连接隐藏层的层数。</translation>
    </message>
    <message>
      <source>How many neurons the layer has.</source>
      <translation>这一层有多少个神经元。</translation>
    </message>
    <message>
      <source>How many of the networks have finished. They train side by side.</source>
      <translation>已训练完的网络个数。它们并行训练。</translation>
    </message>
    <message>
      <source>How many passes through the rows.</source>
      <translation>把全部数据过多少遍。</translation>
    </message>
    <message>
      <source>How many patterns to look for. Each gives one channel.</source>
      <translation>要寻找多少种图案。每种产生一个通道。</translation>
    </message>
    <message>
      <source>How many pixels a digit may lie from the middle of the canvas.</source>
      <translation>数字最多可以偏离图片中心多少像素。</translation>
    </message>
    <message>
      <source>How many points the first class has for each of the second.</source>
      <translation>第一类的点数是第二类的几倍。</translation>
    </message>
    <message>
      <source>How many rows each step looks at.</source>
      <translation>每一步使用多少个样本。</translation>
    </message>
    <message>
      <source>How many rows of each true class were given each answer. Click to list them.</source>
      <translation>每个真实类别中，各有多少行得到每种答案。单击可列出这些行。</translation>
    </message>
    <message>
      <source>How many rows to generate.</source>
      <translation>生成多少个样本。</translation>
    </message>
    <message>
      <source>How many times should the selection appear in all?</source>
      <translation>所选部分总共要出现几次？</translation>
    </message>
    <message>
      <source>How many times the network has seen every training row.</source>
      <translation>网络已把全部训练数据看过多少遍。</translation>
    </message>
    <message>
      <source>How much easy rows are turned down.</source>
      <translation>对容易样本的抑制程度。</translation>
    </message>
    <message>
      <source>How much is luck?</source>
      <translation>有多少是运气？</translation>
    </message>
    <message>
      <source>How much of the class is found by flagging the likeliest rows. Drag the line.</source>
      <translation>标记概率最高的样本能找出该类别的多少。可拖动竖线。</translation>
    </message>
    <message>
      <source>How often a row of the class is ranked above one that is not. Guessing gives 0.5.</source>
      <translation>该类别的样本排在其他样本之前的概率。随机猜测为 0.5。</translation>
    </message>
    <message>
      <source>How often each arm goes round.</source>
      <translation>每条旋臂绕几圈。</translation>
    </message>
    <message>
      <source>How strongly each layer's weights are pushed. A steep slope means that some layers barely learn.</source>
      <translation>各层权重受到的推动有多大。曲线陡峭说明有些层几乎没在学习。</translation>
    </message>
    <message>
      <source>How surprising the truth is, given the probabilities. Lower is better.</source>
      <translation>按给出的概率，真实结果有多出人意料。越低越好。</translation>
    </message>
    <message>
      <source>How the learning rate changes over time.</source>
      <translation>学习率如何随时间变化。</translation>
    </message>
    <message>
      <source>How the selected layer's histogram moved. Each column is one moment.</source>
      <translation>所选层的直方图如何变化。每一列是一个时刻。</translation>
    </message>
    <message>
      <source>How the text is stored, such as utf-8 or cp1251.</source>
      <translation>文本的存储方式，例如 utf-8 或 gb18030。</translation>
    </message>
    <message>
      <source>How the threshold is chosen. It is saved with the model, and Predict uses it.</source>
      <translation>选择阈值的方式。阈值随模型保存，预测时会用到。</translation>
    </message>
    <message>
      <source>How the weights are drawn before training.</source>
      <translation>训练前如何生成权重。</translation>
    </message>
    <message>
      <source>How to read 01/02/03: day-first, month-first or year-first.</source>
      <translation>如何读取 01/02/03：日在前、月在前或年在前。</translation>
    </message>
    <message>
      <source>How to read it</source>
      <translation>如何读取</translation>
    </message>
    <message>
      <source>How wrong it is. Validation rows are never trained on.</source>
      <translation>错得有多厉害。验证集从不参与训练。</translation>
    </message>
    <message>
      <source>How wrong the network is. If validation rises while train falls, it is overfitting.</source>
      <translation>网络错得有多厉害。如果验证损失上升而训练损失下降，就是过拟合。</translation>
    </message>
    <message>
      <source>Huber</source>
      <translation>Huber</translation>
    </message>
    <message>
      <source>Huber loss</source>
      <translation>Huber 损失</translation>
    </message>
    <message>
      <source>IDX files come in pairs, such as train-images-idx3-ubyte and train-labels-idx1-ubyte, and one is missing from {folder}.</source>
      <translation>IDX 文件成对出现，例如 train-images-idx3-ubyte 和 train-labels-idx1-ubyte，而 {folder} 中缺少其中一个。</translation>
    </message>
    <message>
      <source>If it is part of a LayerNorm, export with opset 17 or later.</source>
      <translation>如果它是 LayerNorm 的一部分，请用 opset 17 或更高版本导出。</translation>
    </message>
    <message>
      <source>Image size</source>
      <translation>图像尺寸</translation>
    </message>
    <message>
      <source>Imbalance</source>
      <translation>不平衡度</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Import again</source>
      <translation>重新导入</translation>
    </message>
    <message>
      <source>Import {name}</source>
      <translation>导入 {name}</translation>
    </message>
    <message>
      <source>In a challenge, the fix is yours to find.</source>
      <translation>挑战中不提供修复，请自己寻找办法。</translation>
    </message>
    <message>
      <source>In all</source>
      <translation>合计</translation>
    </message>
    <message>
      <source>In brackets are 95% intervals: where the score on many new rows is likely to lie.</source>
      <translation>括号内是 95% 置信区间：在大量新样本上的得分很可能落在其中。</translation>
    </message>
    <message>
      <source>In pixels.</source>
      <translation>单位为像素。</translation>
    </message>
    <message>
      <source>In training</source>
      <translation>训练时</translation>
    </message>
    <message>
      <source>In {count} of {total} hidden layers, every unit has the same weights.</source>
      <translation>{total} 个隐藏层中有 {count} 个，其所有神经元的权重都相同。</translation>
    </message>
    <message>
      <source>In {file}, a quotation mark near line {line} is never closed.</source>
      <translation>{file} 第 {line} 行附近有一个引号没有闭合。</translation>
    </message>
    <message>
      <source>In {file}, line {line} has more cells than the table's {width} columns. Put quotes round cells that hold the separator ({separator}), or choose another separator.</source>
      <translation>{file} 第 {line} 行的单元格多于表格的 {width} 列。请给含有分隔符（{separator}）的单元格加上引号，或另选分隔符。</translation>
    </message>
    <message>
      <source>In {file}, line {line} is not one JSON object.</source>
      <translation>{file} 的第 {line} 行不是一个 JSON 对象。</translation>
    </message>
    <message>
      <source>In {file}, x and y differ in length in one part.</source>
      <translation>{file} 中有一部分的 x 和 y 长度不同。</translation>
    </message>
    <message>
      <source>In {file}, x is {x} and y is {y}. Both need one row for each sample: x as rows × features, or rows × height × width (× channels), and y as rows (× targets).</source>
      <translation>{file} 中 x 为 {x}，y 为 {y}。两者都应每个样本一行：x 为 行 × 特征，或 行 × 高 × 宽（× 通道）；y 为 行（× 目标）。</translation>
    </message>
    <message>
      <source>In {file}, y holds neither numbers nor text.</source>
      <translation>{file} 中的 y 既不是数值也不是文本。</translation>
    </message>
    <message>
      <source>In {file}, {array} holds Python objects, which are unsafe to load. Save it as numbers, or as text with astype(str).</source>
      <translation>{file} 中的 {array} 含有 Python 对象，加载它不安全。请保存为数值，或用 astype(str) 保存为文本。</translation>
    </message>
    <message>
      <source>In {file}, {name} is unlike the training rows.</source>
      <translation>{file} 中的 {name} 与训练行不一致。</translation>
    </message>
    <message>
      <source>In {node}, {share:.0%} of the units give 0 for every row tried.</source>
      <translation>“{node}”中有 {share:.0%} 的神经元对所有受检样本都输出 0。</translation>
    </message>
    <message>
      <source>In {node}, {share:.0%} of the values lie on the flat ends of the activation.</source>
      <translation>“{node}”中有 {share:.0%} 的激活值落在激活函数两端的平坦区。</translation>
    </message>
    <message>
      <source>In: {inputs}. Out: {output}.</source>
      <translation>输入：{inputs}。输出：{output}。</translation>
    </message>
    <message>
      <source>Initial scale</source>
      <translation>初始尺度</translation>
    </message>
    <message>
      <source>Initialisation</source>
      <translation>初始化</translation>
    </message>
    <message>
      <source>Input</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>Input and Output are in scaled units</source>
      <translation>输入和输出均为缩放后的数值</translation>
    </message>
    <message>
      <source>Input and Output cannot be copied</source>
      <translation>输入和输出节点不能复制</translation>
    </message>
    <message>
      <source>Input is in scaled units</source>
      <translation>输入为缩放后的数值</translation>
    </message>
    <message>
      <source>Input takes the data, so nothing can feed it.</source>
      <translation>输入节点直接接收数据，不能有连线接入。</translation>
    </message>
    <message>
      <source>Inputs to the network</source>
      <translation>网络的输入</translation>
    </message>
    <message>
      <source>Insert a layer here</source>
      <translation>在此插入一层</translation>
    </message>
    <message>
      <source>Inside</source>
      <translation>内部</translation>
    </message>
    <message>
      <source>Inside shows every unit at work, Compare trains rivals side by side, and Results scores the model. Click an underlined word, or press F1, for the glossary.</source>
      <translation>“内部”展示每个神经元如何工作，“比较”同时训练多个候选模型，“结果”评估模型。点击带下划线的词或按 F1 可查看术语表。</translation>
    </message>
    <message>
      <source>Install it with: {command}</source>
      <translation>安装命令：{command}</translation>
    </message>
    <message>
      <source>Interval</source>
      <translation>区间</translation>
    </message>
    <message>
      <source>Intervals are for quantities. Classes have their probabilities.</source>
      <translation>区间只适用于数值目标。类别有各自的概率。</translation>
    </message>
    <message>
      <source>Intervals are measured on validation rows. There are none.</source>
      <translation>区间要在验证集上测量，但没有验证集。</translation>
    </message>
    <message>
      <source>Iris</source>
      <translation>鸢尾花</translation>
    </message>
    <message>
      <source>Is a hidden layer needed?</source>
      <translation>需要隐藏层吗？</translation>
    </message>
    <message>
      <source>It arrived from {host} damaged or altered, and was discarded.</source>
      <translation>从 {host} 收到的文件已损坏或被改动，已丢弃。</translation>
    </message>
    <message>
      <source>It could not be read.</source>
      <translation>无法读取。</translation>
    </message>
    <message>
      <source>It could not be saved: {reason}.</source>
      <translation>无法保存：{reason}。</translation>
    </message>
    <message>
      <source>It does worst where {segment}: {error} over {count:,} rows.</source>
      <translation>表现最差的是 {segment} 的 {count:,} 行：{error}。</translation>
    </message>
    <message>
      <source>It finds a class that has one row in twenty.</source>
      <translation>能找出只占二十分之一的类别。</translation>
    </message>
    <message>
      <source>It gets the pixels as they are, from {low:.4g} to {high:.4g}.</source>
      <translation>像素按原样输入，范围为 {low:.4g} 到 {high:.4g}。</translation>
    </message>
    <message>
      <source>It gets the values as they are, with no scaling but the file's own.</source>
      <translation>数值按原样输入，除文件自带的缩放外不做缩放。</translation>
    </message>
    <message>
      <source>It gives {shape} values for a row, and a design ends in a flat list.</source>
      <translation>它每行输出 {shape} 个值，而设计须以一维列表结束。</translation>
    </message>
    <message>
      <source>It gives {shape} values for a row, and does not end in a dense layer.</source>
      <translation>它每行输出 {shape} 个值，且不以全连接层结束。</translation>
    </message>
    <message>
      <source>It has several inputs, and a design has one: {names}.</source>
      <translation>它有多个输入，而设计只有一个：{names}。</translation>
    </message>
    <message>
      <source>It has several outputs, and a design has one: {names}.</source>
      <translation>它有多个输出，而设计只有一个：{names}。</translation>
    </message>
    <message>
      <source>It is ahead of {names}.</source>
      <translation>它领先于{names}。</translation>
    </message>
    <message>
      <source>It is growing sure of its few mistakes, so its probabilities get worse.</source>
      <translation>网络对少数错分样本的置信度越来越高，输出的概率因此变差。</translation>
    </message>
    <message>
      <source>It is hard to train at this depth: with normalisation and skips it fits.</source>
      <translation>网络太深，难以训练：有了归一化和残差连接就能拟合。</translation>
    </message>
    <message>
      <source>It is large enough, and only slow: at a higher rate it fits.</source>
      <translation>网络足够大，只是学得慢：提高学习率后就能拟合。</translation>
    </message>
    <message>
      <source>It is large enough, and only slow: with both changes it fits.</source>
      <translation>网络足够大，只是学得慢：同时作这两项修改就能拟合。</translation>
    </message>
    <message>
      <source>It is large enough, and only slow: with more epochs it fits.</source>
      <translation>网络足够大，只是学得慢：增加轮次后就能拟合。</translation>
    </message>
    <message>
      <source>It is large enough, but its steps are too long: at a lower rate it fits.</source>
      <translation>网络足够大，只是步长过大：降低学习率后就能拟合。</translation>
    </message>
    <message>
      <source>It is learning the noise of its training rows, which new rows do not share.</source>
      <translation>它在学习训练集中的噪声，而新数据里没有这些噪声。</translation>
    </message>
    <message>
      <source>It is named, and used like any other.</source>
      <translation>指出所在位置，并照常使用。</translation>
    </message>
    <message>
      <source>It is not clearly ahead of {names}.</source>
      <translation>它并未明显领先于{names}。</translation>
    </message>
    <message>
      <source>It is taken for a slip of the keyboard, and named.</source>
      <translation>视为输入错误，并指出所在位置。</translation>
    </message>
    <message>
      <source>It may have been trained on these rows, so expect less on new ones.</source>
      <translation>它可能用这些样本训练过，在新样本上会差一些。</translation>
    </message>
    <message>
      <source>It may need more training, another rate or more units. Only trying can tell.</source>
      <translation>它可能需要更多的训练、不同的学习率或更多的神经元，试过才能确定。</translation>
    </message>
    <message>
      <source>It must learn a pattern anew at every place, where a filter learns it once.</source>
      <translation>它必须在每个位置重新学习同一图案，而卷积核只需学一次。</translation>
    </message>
    <message>
      <source>It narrows the gap between training and validation.</source>
      <translation>缩小训练集与验证集之间的差距。</translation>
    </message>
    <message>
      <source>It was trained on these rows, so expect less on new ones.</source>
      <translation>它是用这些样本训练的，在新样本上会差一些。</translation>
    </message>
    <message>
      <source>Its comparisons are damaged.</source>
      <translation>其中的比较结果已损坏。</translation>
    </message>
    <message>
      <source>Its input is {shape}. Export it with rows × features or rows × channels × height × width, and leave only the number of rows open.</source>
      <translation>它的输入是 {shape}。请按 行 × 特征 或 行 × 通道 × 高 × 宽 导出，且只让行数可变。</translation>
    </message>
    <message>
      <source>Its inputs differ in shape</source>
      <translation>输入的形状不一致</translation>
    </message>
    <message>
      <source>Its members differ in their columns or targets.</source>
      <translation>其中各成员的列或目标不一致。</translation>
    </message>
    <message>
      <source>Its members do not match its folds.</source>
      <translation>它的成员与折数不符。</translation>
    </message>
    <message>
      <source>Its probabilities are typically off by {points:.1f} percentage points.</source>
      <translation>它的概率通常偏差 {points:.1f} 个百分点。</translation>
    </message>
    <message>
      <source>Its probabilities can be read as they are.</source>
      <translation>它的概率可以直接采信。</translation>
    </message>
    <message>
      <source>Its probabilities were fitted to the validation rows.</source>
      <translation>它的概率已用验证集校准。</translation>
    </message>
    <message>
      <source>Its record of the training is damaged.</source>
      <translation>其中的训练记录已损坏。</translation>
    </message>
    <message>
      <source>Its rows are not saved with it.</source>
      <translation>数据行没有随之保存。</translation>
    </message>
    <message>
      <source>Its scores, with intervals.</source>
      <translation>它的得分及置信区间。</translation>
    </message>
    <message>
      <source>Its threshold, calibration or margins do not fit its targets.</source>
      <translation>它的阈值、校准或区间与目标不匹配。</translation>
    </message>
    <message>
      <source>Its {score} is {train} even on training rows, where {reachable} is possible.</source>
      <translation>即使在训练集上，{score} 也只有 {train}，而这份数据可以达到 {reachable}。</translation>
    </message>
    <message>
      <source>Jitter</source>
      <translation>预测值的波动</translation>
    </message>
    <message>
      <source>Jitter with dropout on</source>
      <translation>开启 Dropout 时预测值的波动</translation>
    </message>
    <message>
      <source>Keep</source>
      <translation>保留</translation>
    </message>
    <message>
      <source>Keep apart</source>
      <translation>分开</translation>
    </message>
    <message>
      <source>Keep apart labels such as Yes and yes.</source>
      <translation>把 Yes 和 yes 这样的标签视为不同。</translation>
    </message>
    <message>
      <source>Keep dropping units at inference.</source>
      <translation>推理时仍然丢弃神经元。</translation>
    </message>
    <message>
      <source>Keep only this</source>
      <translation>只保留这个</translation>
    </message>
    <message>
      <source>Keep run</source>
      <translation>保留运行</translation>
    </message>
    <message>
      <source>Keep the best so far.</source>
      <translation>保留目前最好的结果。</translation>
    </message>
    <message>
      <source>Keep the blend</source>
      <translation>保留融合模型</translation>
    </message>
    <message>
      <source>Keep the network's own probabilities.</source>
      <translation>保留网络自己给出的概率。</translation>
    </message>
    <message>
      <source>Keep what the search found</source>
      <translation>保留搜索结果</translation>
    </message>
    <message>
      <source>Keeps the largest value of each channel.</source>
      <translation>保留每个通道的最大值。</translation>
    </message>
    <message>
      <source>Keeps the largest value of each window.</source>
      <translation>保留每个窗口的最大值。</translation>
    </message>
    <message>
      <source>Keeps the mean of each channel.</source>
      <translation>保留每个通道的均值。</translation>
    </message>
    <message>
      <source>Keeps the mean of each window.</source>
      <translation>保留每个窗口的均值。</translation>
    </message>
    <message>
      <source>Kept as {name}. It is on the Compare screen.</source>
      <translation>已保留为 {name}，可在“比较”页找到。</translation>
    </message>
    <message>
      <source>Kept runs stay; of the rest, the newest {count} within {limit}.</source>
      <translation>已保留的不会清理；其余只存最新的 {count} 次，上限 {limit}。</translation>
    </message>
    <message>
      <source>Kept values are divided by 1 − rate, as in PyTorch.</source>
      <translation>保留的值除以（1 − 丢弃率），与 PyTorch 相同。</translation>
    </message>
    <message>
      <source>Kernel</source>
      <translation>卷积核大小</translation>
    </message>
    <message>
      <source>L1 penalty</source>
      <translation>L1 惩罚</translation>
    </message>
    <message>
      <source>L2 penalty</source>
      <translation>L2 惩罚</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言 (Language)</translation>
    </message>
    <message>
      <source>Language of the system</source>
      <translation>跟随系统语言</translation>
    </message>
    <message>
      <source>Larger text</source>
      <translation>大号文字</translation>
    </message>
    <message>
      <source>Largest logit</source>
      <translation>最大的 logit</translation>
    </message>
    <message>
      <source>Last year</source>
      <translation>最晚年份</translation>
    </message>
    <message>
      <source>Lay out all nodes afresh.</source>
      <translation>重新排列所有节点。</translation>
    </message>
    <message>
      <source>LayerNorm</source>
      <translation>LayerNorm</translation>
    </message>
    <message>
      <source>Layers</source>
      <translation>各层</translation>
    </message>
    <message>
      <source>Layers: {layers:,} · Parameters: {parameters:,} · Epochs: {epochs:,.0f} · Made with MLP Playground</source>
      <translation>层数：{layers:,} · 参数量：{parameters:,} · 轮次：{epochs:,.0f} · 由 MLP Playground 生成</translation>
    </message>
    <message>
      <source>LeCun</source>
      <translation>LeCun</translation>
    </message>
    <message>
      <source>Leaderboard</source>
      <translation>排行榜</translation>
    </message>
    <message>
      <source>Leads nowhere</source>
      <translation>没有去向</translation>
    </message>
    <message>
      <source>Leaky ReLU</source>
      <translation>Leaky ReLU</translation>
    </message>
    <message>
      <source>Learn from one batch (F6).</source>
      <translation>用一个批次学习一步（F6）。</translation>
    </message>
    <message>
      <source>Learning</source>
      <translation>学习过程</translation>
    </message>
    <message>
      <source>Learning rate</source>
      <translation>学习率</translation>
    </message>
    <message>
      <source>Leave Present (F11 or Esc)</source>
      <translation>退出演示（F11 或 Esc）</translation>
    </message>
    <message>
      <source>Leave columns out</source>
      <translation>排除列</translation>
    </message>
    <message>
      <source>Leave it out</source>
      <translation>不使用它</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>排除</translation>
    </message>
    <message>
      <source>Leave the canvas</source>
      <translation>离开画布</translation>
    </message>
    <message>
      <source>Left out</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Length of the decision boundary</source>
      <translation>决策边界的长度</translation>
    </message>
    <message>
      <source>Lesson</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>Lesson {number}: {title}</source>
      <translation>第 {number} 课：{title}</translation>
    </message>
    <message>
      <source>Lessons</source>
      <translation>课程</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Line</source>
      <translation>行号</translation>
    </message>
    <message>
      <source>Line {line} has {count:,} cells, and a table can have {limit:,} columns. Save wider data as an .npz file.</source>
      <translation>第 {line} 行有 {count:,} 个单元格，而表格最多只能有 {limit:,} 列。更宽的数据请存为 .npz 文件。</translation>
    </message>
    <message>
      <source>Line {line} of {file} has over {limit} dots. Break it into shorter lines.</source>
      <translation>{file} 的第 {line} 行有超过 {limit} 个句点。请把它拆成较短的几行。</translation>
    </message>
    <message>
      <source>Linear</source>
      <translation>线性</translation>
    </message>
    <message>
      <source>Linear layers in a row multiply out to a single one, which draws straight lines.</source>
      <translation>连续的线性层等价于一个线性层，只能表示线性函数。</translation>
    </message>
    <message>
      <source>Linear model</source>
      <translation>线性模型</translation>
    </message>
    <message>
      <source>Lines above</source>
      <translation>跳过行数</translation>
    </message>
    <message>
      <source>Lines to skip above the table.</source>
      <translation>表格上方要跳过的行数。</translation>
    </message>
    <message>
      <source>List the runs on other data too.</source>
      <translation>同时列出其他数据上的运行。</translation>
    </message>
    <message>
      <source>Live</source>
      <translation>实时</translation>
    </message>
    <message>
      <source>Load from the lesson</source>
      <translation>从课程载入</translation>
    </message>
    <message>
      <source>Load the rows as shown.</source>
      <translation>按所示方式加载数据。</translation>
    </message>
    <message>
      <source>Log loss</source>
      <translation>对数损失</translation>
    </message>
    <message>
      <source>Log scale</source>
      <translation>对数刻度</translation>
    </message>
    <message>
      <source>Looking at {name}</source>
      <translation>正在查看 {name}</translation>
    </message>
    <message>
      <source>Looking for</source>
      <translation>关注的类别</translation>
    </message>
    <message>
      <source>Looking for weak segments</source>
      <translation>正在寻找薄弱的分段</translation>
    </message>
    <message>
      <source>Loss</source>
      <translation>损失</translation>
    </message>
    <message>
      <source>Loss before training</source>
      <translation>训练前的损失</translation>
    </message>
    <message>
      <source>Loss {loss}</source>
      <translation>损失 {loss}</translation>
    </message>
    <message>
      <source>Loss, % of the first design's</source>
      <translation>损失（占起始设计的百分比）</translation>
    </message>
    <message>
      <source>Lower the drop rate to 0.1</source>
      <translation>将丢弃率降到 0.1</translation>
    </message>
    <message>
      <source>MAE</source>
      <translation>MAE</translation>
    </message>
    <message>
      <source>MLP Playground did not close properly. Your unsaved work was kept.</source>
      <translation>MLP Playground 上次没有正常关闭。未保存的工作已为你保留。</translation>
    </message>
    <message>
      <source>MNIST</source>
      <translation>MNIST</translation>
    </message>
    <message>
      <source>MSE</source>
      <translation>MSE</translation>
    </message>
    <message>
      <source>Majority class</source>
      <translation>多数类</translation>
    </message>
    <message>
      <source>Make it the open network, with its weights. Undo brings back the one before.</source>
      <translation>连同权重一起设为当前网络。撤销可恢复之前的网络。</translation>
    </message>
    <message>
      <source>Make the mistakes cheapest, if one miss costs this many false alarms.</source>
      <translation>若一次漏报的代价相当于这么多次误报，使错误的总代价最低。</translation>
    </message>
    <message>
      <source>Make the network larger</source>
      <translation>增大网络</translation>
    </message>
    <message>
      <source>Make your prediction, then run the experiment.</source>
      <translation>请先作出判断，再运行实验。</translation>
    </message>
    <message>
      <source>Make {node} {width} wide</source>
      <translation>将 {node} 的宽度设为 {width}</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>热图</translation>
    </message>
    <message>
      <source>Max</source>
      <translation>最大</translation>
    </message>
    <message>
      <source>Mean</source>
      <translation>均值</translation>
    </message>
    <message>
      <source>Mean 0 and deviation 1, measured on the training rows.</source>
      <translation>均值为 0、标准差为 1，按训练集计算。</translation>
    </message>
    <message>
      <source>Meant as</source>
      <translation>真实类别</translation>
    </message>
    <message>
      <source>Member</source>
      <translation>成员</translation>
    </message>
    <message>
      <source>Member {number} of {count}</source>
      <translation>成员 {number} / {count}</translation>
    </message>
    <message>
      <source>Member {number} of {count}: {reason}</source>
      <translation>成员 {number} / {count}：{reason}</translation>
    </message>
    <message>
      <source>Members</source>
      <translation>成员</translation>
    </message>
    <message>
      <source>Memory</source>
      <translation>内存</translation>
    </message>
    <message>
      <source>Memory for the weights</source>
      <translation>权重所占内存</translation>
    </message>
    <message>
      <source>Memory for training</source>
      <translation>训练所需内存</translation>
    </message>
    <message>
      <source>Merge</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>Metric</source>
      <translation>指标</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>Missing cells: {count:,}.</source>
      <translation>缺失的单元格：{count:,} 个。</translation>
    </message>
    <message>
      <source>Missing code</source>
      <translation>缺失值代码</translation>
    </message>
    <message>
      <source>Mistakes</source>
      <translation>错误率</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Momentum</source>
      <translation>动量</translation>
    </message>
    <message>
      <source>Momentum with a step size for each weight: p ← p − rate · m / √v.</source>
      <translation>带动量，且每个权重有自己的步长：p ← p − 学习率 · m / √v。</translation>
    </message>
    <message>
      <source>Moons</source>
      <translation>双月</translation>
    </message>
    <message>
      <source>More lines of the header, such as units, were left out (line {lines}).</source>
      <translation>表头的其余各行（如单位）已略去（第 {lines} 行）。</translation>
    </message>
    <message>
      <source>More sets…</source>
      <translation>更多数据集…</translation>
    </message>
    <message>
      <source>More settings</source>
      <translation>更多设置</translation>
    </message>
    <message>
      <source>Most of {name} is far from its values in training: typically {found:.6g} here, and {usual:.6g} then (from {low:.6g} to {high:.6g}). Is it in another unit?</source>
      <translation>{name} 的大部分值与训练时相差很远：这里通常是 {found:.6g}，训练时通常是 {usual:.6g}（从 {low:.6g} 到 {high:.6g}）。是不是单位不同？</translation>
    </message>
    <message>
      <source>Move</source>
      <translation>移动</translation>
    </message>
    <message>
      <source>Move onto wire</source>
      <translation>移到连线上</translation>
    </message>
    <message>
      <source>Multiplies each value by a learned number, so useless inputs can be turned down.</source>
      <translation>把每个值乘以一个可学习的数，从而能调低无用的输入。</translation>
    </message>
    <message>
      <source>Multiplies the learning rate by a factor every so many epochs.</source>
      <translation>每隔若干轮，把学习率乘以一个系数。</translation>
    </message>
    <message>
      <source>Multiply-adds</source>
      <translation>乘加次数</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name of the rival</source>
      <translation>候选模型的名称</translation>
    </message>
    <message>
      <source>Name of the run</source>
      <translation>运行的名称</translation>
    </message>
    <message>
      <source>Needs a batch of 2 or more</source>
      <translation>批大小至少为 2</translation>
    </message>
    <message>
      <source>Needs a second input</source>
      <translation>需要第二个输入</translation>
    </message>
    <message>
      <source>Needs an image</source>
      <translation>需要图像</translation>
    </message>
    <message>
      <source>Nesterov</source>
      <translation>Nesterov</translation>
    </message>
    <message>
      <source>Network</source>
      <translation>网络</translation>
    </message>
    <message>
      <source>Network graph</source>
      <translation>网络结构图</translation>
    </message>
    <message>
      <source>Networks learn best from values of about size 1.</source>
      <translation>数值大小在 1 左右时，网络学得最好。</translation>
    </message>
    <message>
      <source>Neuron diagram</source>
      <translation>神经元示意图</translation>
    </message>
    <message>
      <source>Never correct</source>
      <translation>从不校准</translation>
    </message>
    <message>
      <source>New</source>
      <translation>新建</translation>
    </message>
    <message>
      <source>New from template…</source>
      <translation>从模板新建…</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Next lesson</source>
      <translation>下一课</translation>
    </message>
    <message>
      <source>Next stop</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>No activation</source>
      <translation>无激活函数</translation>
    </message>
    <message>
      <source>No activations</source>
      <translation>没有激活函数</translation>
    </message>
    <message>
      <source>No clear difference in {loss} among {everyone}: {seeds} seeds and {rows:,} rows could give such gaps by chance</source>
      <translation>{everyone}的{loss}没有明显差异：在 {seeds} 个种子和 {rows:,} 个样本上，这样的差距可能只是偶然</translation>
    </message>
    <message>
      <source>No clear difference in {loss} between {best} and {rest}: {seeds} seeds and {rows:,} rows could give such a gap by chance</source>
      <translation>{best}与{rest}的{loss}没有明显差异：在 {seeds} 个种子和 {rows:,} 个样本上，这样的差距可能只是偶然</translation>
    </message>
    <message>
      <source>No column has clearly drifted since training.</source>
      <translation>训练以来，没有哪一列明显漂移。</translation>
    </message>
    <message>
      <source>No column of {file} is left to predict {name} from. Make one a feature, or check the separator.</source>
      <translation>{file} 中已没有可用来预测 {name} 的列。请把某一列设为特征，或检查分隔符。</translation>
    </message>
    <message>
      <source>No column of {file} looks like a target. Choose one.</source>
      <translation>{file} 中没有哪一列像是目标。请选择一列。</translation>
    </message>
    <message>
      <source>No column selected</source>
      <translation>未选择列</translation>
    </message>
    <message>
      <source>No column would be left to predict from.</source>
      <translation>这样就没有可用于预测的列了。</translation>
    </message>
    <message>
      <source>No data to train on</source>
      <translation>没有可供训练的数据</translation>
    </message>
    <message>
      <source>No design has finished all of its folds. Give the search more time.</source>
      <translation>还没有任何设计完成所有折的训练。请给搜索更多时间。</translation>
    </message>
    <message>
      <source>No dropout</source>
      <translation>无 Dropout</translation>
    </message>
    <message>
      <source>No entry has these words.</source>
      <translation>没有包含这些词的条目。</translation>
    </message>
    <message>
      <source>No error comes this far.</source>
      <translation>误差不会传到这里。</translation>
    </message>
    <message>
      <source>No fault found. A poor fit is named only once the loss levels off.</source>
      <translation>未发现问题。拟合不佳要等损失不再下降后才会指出。</translation>
    </message>
    <message>
      <source>No fix clearly helped, so the cause is not known.</source>
      <translation>各项修改都没有明显效果，原因尚不明确。</translation>
    </message>
    <message>
      <source>No fix was reliably enough. This one helped most.</source>
      <translation>没有哪项修改能稳定地解决问题，下面这项效果最好。</translation>
    </message>
    <message>
      <source>No font on this computer can show Chinese, so the window is in English. Install one, such as Noto Sans CJK (fonts-noto-cjk), and start again.</source>
      <translation>这台电脑上没有能显示中文的字体，因此窗口使用英文。请安装一种中文字体，例如 Noto Sans CJK（fonts-noto-cjk），然后重新启动。</translation>
    </message>
    <message>
      <source>No longer held out: the data or its split has changed, so the network may have been trained on these rows.</source>
      <translation>不再是留出数据：数据或划分已改变，网络可能用这些行训练过。</translation>
    </message>
    <message>
      <source>No mistakes: the least sure first</source>
      <translation>没有错误：最没把握的在前</translation>
    </message>
    <message>
      <source>No picture in {folder} could be read.</source>
      <translation>{folder} 中没有可读取的图片。</translation>
    </message>
    <message>
      <source>No rival can be trained as it is.</source>
      <translation>目前没有可以训练的候选模型。</translation>
    </message>
    <message>
      <source>No rival has a sound run on every seed, so none can be ranked.</source>
      <translation>没有哪个候选模型在每个种子上都正常训练，因此无法排名。</translation>
    </message>
    <message>
      <source>No row has a value for {name} that the model knows.</source>
      <translation>没有任何样本的 {name} 取值是模型认识的。</translation>
    </message>
    <message>
      <source>No row has a value for {name}.</source>
      <translation>没有任何一行含有 {name} 的值。</translation>
    </message>
    <message>
      <source>No row with a known answer is called '{text}'.</source>
      <translation>已知答案的行里没有“{text}”。</translation>
    </message>
    <message>
      <source>No rows: it counts, but cannot train. Type sizes on Input and Output.</source>
      <translation>没有数据：可以计数，但不能训练。请在输入和输出节点上填写尺寸。</translation>
    </message>
    <message>
      <source>No segment of the rows is clearly worse than chance would make it.</source>
      <translation>没有哪个分段差得明显超出偶然。</translation>
    </message>
    <message>
      <source>No straight line can do it, however long it trains.</source>
      <translation>无论训练多久，都没有直线能分开它。</translation>
    </message>
    <message>
      <source>No threshold is chosen, so each row gets its likeliest class.</source>
      <translation>未选择阈值，每个样本判为概率最高的类别。</translation>
    </message>
    <message>
      <source>Node</source>
      <translation>节点</translation>
    </message>
    <message>
      <source>Noise</source>
      <translation>噪声</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>None of the hidden layers has one: 0 of {count}.</source>
      <translation>{count} 个隐藏层都没有激活函数。</translation>
    </message>
    <message>
      <source>None of these rows is flagged.</source>
      <translation>这些样本都没有被标记。</translation>
    </message>
    <message>
      <source>Norm</source>
      <translation>归一化</translation>
    </message>
    <message>
      <source>Normal</source>
      <translation>正态分布</translation>
    </message>
    <message>
      <source>Normal with the standard deviation that you choose.</source>
      <translation>标准差由你指定的正态分布。</translation>
    </message>
    <message>
      <source>Normal with variance 1 / in, which keeps the signal's size through a linear layer.</source>
      <translation>方差为 1 / 输入数的正态分布，使信号经过线性层后大小不变。</translation>
    </message>
    <message>
      <source>Normal with variance 2 / (in + out), which suits tanh and sigmoid.</source>
      <translation>方差为 2 / (输入数 + 输出数) 的正态分布，适合 Tanh 和 Sigmoid。</translation>
    </message>
    <message>
      <source>Normal with variance 2 / in, which keeps the signal's size through ReLU layers.</source>
      <translation>方差为 2 / 输入数的正态分布，使信号经过 ReLU 层后大小不变。</translation>
    </message>
    <message>
      <source>Normalisation</source>
      <translation>归一化</translation>
    </message>
    <message>
      <source>Normalisation closes the gradient gap.</source>
      <translation>归一化缩小了各层梯度的差距。</translation>
    </message>
    <message>
      <source>Normalise by the batch at hand, and not by the running averages.</source>
      <translation>用当前批次而不是滑动平均来归一化。</translation>
    </message>
    <message>
      <source>Not answered: {count}</source>
      <translation>未作答：{count}</translation>
    </message>
    <message>
      <source>Not connected</source>
      <translation>未连接</translation>
    </message>
    <message>
      <source>Not flagged</source>
      <translation>未标记</translation>
    </message>
    <message>
      <source>Not quite.</source>
      <translation>不太对。</translation>
    </message>
    <message>
      <source>Not yet.</source>
      <translation>还没达到。</translation>
    </message>
    <message>
      <source>Not yet. This network has not been trained: press Train.</source>
      <translation>还没达到。这个网络尚未训练，请点击“训练”。</translation>
    </message>
    <message>
      <source>Notes</source>
      <translation>提示</translation>
    </message>
    <message>
      <source>Nothing feeds it</source>
      <translation>没有输入</translation>
    </message>
    <message>
      <source>Nothing feeds {node}. Drag a wire to its left dot.</source>
      <translation>{node} 没有输入。请拖一条连线到它左侧的圆点。</translation>
    </message>
    <message>
      <source>Nothing learns here or earlier, so the error goes no further.</source>
      <translation>这里及更前面都没有可学习的参数，误差不再往前传。</translation>
    </message>
    <message>
      <source>Nothing learns here, so the error goes no further.</source>
      <translation>这里没有可学习的参数，误差不再往前传。</translation>
    </message>
    <message>
      <source>Nothing was left out or looks odd.</source>
      <translation>没有略去任何内容，也未发现异常。</translation>
    </message>
    <message>
      <source>Nothing wrong so far. More is checked as it trains.</source>
      <translation>目前没有问题。训练过程中会继续检查。</translation>
    </message>
    <message>
      <source>Nothing wrong was found.</source>
      <translation>没有发现问题。</translation>
    </message>
    <message>
      <source>Nothing yet</source>
      <translation>暂无</translation>
    </message>
    <message>
      <source>Number</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>Number of layers</source>
      <translation>层数</translation>
    </message>
    <message>
      <source>ONNX needs the onnx package. {remedy}</source>
      <translation>ONNX 需要 onnx 包。{remedy}</translation>
    </message>
    <message>
      <source>Odd targets</source>
      <translation>异常目标值</translation>
    </message>
    <message>
      <source>Of several sheets, '{sheet}' was read.</source>
      <translation>有多个工作表，读取的是“{sheet}”。</translation>
    </message>
    <message>
      <source>Of the rows that were given 30%, about 30% should turn out so.</source>
      <translation>给出 30% 概率的样本中，应有约 30% 确实如此。</translation>
    </message>
    <message>
      <source>Of the true values, 90% should lie within their 90% intervals.</source>
      <translation>应有 90% 的真实值落在各自的 90% 区间内。</translation>
    </message>
    <message>
      <source>Of {count} designs, none did better than the first.</source>
      <translation>在 {count} 个设计中，没有一个胜过起始设计。</translation>
    </message>
    <message>
      <source>Of {count} designs, the best has {share:.1%} of the first one's loss.</source>
      <translation>在 {count} 个设计中，最好的一个的损失是起始设计的 {share:.1%}。</translation>
    </message>
    <message>
      <source>Of {count} designs, the best {size} together have {share:.1%} of the first one's loss.</source>
      <translation>在 {count} 个设计中，最好的 {size} 个融合后，损失是起始设计的 {share:.1%}。</translation>
    </message>
    <message>
      <source>On a log scale, equal steps are equal factors.</source>
      <translation>在对数刻度上，相同的间距代表相同的倍数。</translation>
    </message>
    <message>
      <source>On rows that did not set it, it holds {share} of the true values.</source>
      <translation>在未参与设定区间的样本上，落在区间内的真实值占 {share}。</translation>
    </message>
    <message>
      <source>On {rows:,} rows of {file}: {score}.</source>
      <translation>在 {file} 的 {rows:,} 行上：{score}。</translation>
    </message>
    <message>
      <source>One channel.</source>
      <translation>一个通道。</translation>
    </message>
    <message>
      <source>One convolution</source>
      <translation>单个卷积层</translation>
    </message>
    <message>
      <source>One hidden layer fits a curve better as it widens.</source>
      <translation>单个隐藏层越宽，曲线拟合得越好。</translation>
    </message>
    <message>
      <source>One hidden layer or several, with equal parameters.</source>
      <translation>参数量相同，用一个隐藏层还是多个？</translation>
    </message>
    <message>
      <source>One hidden layer solves it, from three seeds in four.</source>
      <translation>一个隐藏层即可解决，约四分之三的随机种子能成功。</translation>
    </message>
    <message>
      <source>One of some labels, in no order.</source>
      <translation>若干标签之一，没有先后顺序。</translation>
    </message>
    <message>
      <source>One point for each threshold.</source>
      <translation>每个阈值对应一个点。</translation>
    </message>
    <message>
      <source>One step unit and the perceptron rule separate two blobs.</source>
      <translation>一个阶跃神经元加上感知机规则，就能分开两个点簇。</translation>
    </message>
    <message>
      <source>One stop earlier (Left arrow).</source>
      <translation>后退一步（左方向键）。</translation>
    </message>
    <message>
      <source>One stop further (Right arrow).</source>
      <translation>前进一步（右方向键）。</translation>
    </message>
    <message>
      <source>One wide layer on a spiral of three turns.</source>
      <translation>用一个宽层学习三圈的螺旋。</translation>
    </message>
    <message>
      <source>Only one design has finished all of its folds. Give the search more time.</source>
      <translation>只有一个设计完成了所有折。请给搜索更多时间。</translation>
    </message>
    <message>
      <source>Only {best} trained soundly on every seed: {broken} diverged or failed.</source>
      <translation>只有{best}在每个种子上都正常训练：{broken}发散或失败了。</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Open a folder of pictures or IDX files</source>
      <translation>打开图片或 IDX 文件所在的文件夹</translation>
    </message>
    <message>
      <source>Open a lesson</source>
      <translation>打开课程</translation>
    </message>
    <message>
      <source>Open a lesson file…</source>
      <translation>打开课程文件…</translation>
    </message>
    <message>
      <source>Open another design of the blend</source>
      <translation>打开融合中的另一个设计</translation>
    </message>
    <message>
      <source>Open data</source>
      <translation>打开数据</translation>
    </message>
    <message>
      <source>Open data…</source>
      <translation>打开数据…</translation>
    </message>
    <message>
      <source>Open file…</source>
      <translation>打开文件…</translation>
    </message>
    <message>
      <source>Open in Build</source>
      <translation>在搭建中打开</translation>
    </message>
    <message>
      <source>Open recent</source>
      <translation>最近打开</translation>
    </message>
    <message>
      <source>Open this run, for the Settings and the other screens.</source>
      <translation>打开这个网络，以便在“设置”和其他界面中查看或修改。</translation>
    </message>
    <message>
      <source>Open {name} in Build</source>
      <translation>在搭建中打开 {name}</translation>
    </message>
    <message>
      <source>Opened {file} with its weights. Choose data to see it at work.</source>
      <translation>已打开 {file} 及其权重。选择数据即可查看它如何工作。</translation>
    </message>
    <message>
      <source>Opened {file} with its {which} weights, from step {step:,}.</source>
      <translation>已打开 {file}，使用第 {step:,} 步的{which}权重。</translation>
    </message>
    <message>
      <source>Opened {file} with the weights of its {count} members.</source>
      <translation>已打开 {file} 及其 {count} 个成员的权重。</translation>
    </message>
    <message>
      <source>Opening {file}</source>
      <translation>正在打开 {file}</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Optimiser</source>
      <translation>优化器</translation>
    </message>
    <message>
      <source>Original</source>
      <translation>原网络</translation>
    </message>
    <message>
      <source>Orthogonal</source>
      <translation>正交</translation>
    </message>
    <message>
      <source>Other</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>Outcome</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Outliers</source>
      <translation>离群点</translation>
    </message>
    <message>
      <source>Outliers drag this fit half as far as they would under MSE.</source>
      <translation>离群点对拟合的影响只有 MSE 下的一半。</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>Output function</source>
      <translation>输出函数</translation>
    </message>
    <message>
      <source>Output is the end of the network, so it feeds nothing.</source>
      <translation>输出节点是网络的终点，不能再连出。</translation>
    </message>
    <message>
      <source>Output's straight cuts get {share:.0%} of these right</source>
      <translation>输出层的线性划分把这些点分对了 {share:.0%}</translation>
    </message>
    <message>
      <source>Over a million parameters in three layers.</source>
      <translation>三层就有一百多万个参数。</translation>
    </message>
    <message>
      <source>Over time</source>
      <translation>随时间变化</translation>
    </message>
    <message>
      <source>Overlay</source>
      <translation>叠加</translation>
    </message>
    <message>
      <source>PNG picture</source>
      <translation>PNG 图片</translation>
    </message>
    <message>
      <source>Packing the frames</source>
      <translation>正在合成动画</translation>
    </message>
    <message>
      <source>Padding</source>
      <translation>填充</translation>
    </message>
    <message>
      <source>Pan</source>
      <translation>平移</translation>
    </message>
    <message>
      <source>Parameters</source>
      <translation>参数量</translation>
    </message>
    <message>
      <source>Parameters by layer</source>
      <translation>各层参数量</translation>
    </message>
    <message>
      <source>Parameters of the first layer</source>
      <translation>第一层的参数量</translation>
    </message>
    <message>
      <source>Partly: you missed some.</source>
      <translation>部分正确：有漏选。</translation>
    </message>
    <message>
      <source>Paste</source>
      <translation>粘贴</translation>
    </message>
    <message>
      <source>Patience</source>
      <translation>早停耐心值</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Pause the replay</source>
      <translation>暂停回放</translation>
    </message>
    <message>
      <source>Pause to update.</source>
      <translation>暂停后更新。</translation>
    </message>
    <message>
      <source>Perceptron</source>
      <translation>感知机</translation>
    </message>
    <message>
      <source>Perceptron on XOR</source>
      <translation>感知机与异或</translation>
    </message>
    <message>
      <source>Pick a colour, then click or drag here.</source>
      <translation>先选一种颜色，再在这里单击或拖动。</translation>
    </message>
    <message>
      <source>Picture</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>Picture: {name}</source>
      <translation>图片：{name}</translation>
    </message>
    <message>
      <source>Pictures</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>Pictures are resized to a square with this many pixels a side.</source>
      <translation>图片会缩放为正方形，边长为这么多像素。</translation>
    </message>
    <message>
      <source>Pictures in no class's folder were left out: {count:,} ({files}).</source>
      <translation>已排除不在任何类别文件夹中的图片：{count:,}（{files}）。</translation>
    </message>
    <message>
      <source>Pictures that could not be read were left out: {count:,} ({files}).</source>
      <translation>已略去 {count:,} 张无法读取的图片（{files}）。</translation>
    </message>
    <message>
      <source>Play the replay</source>
      <translation>播放回放</translation>
    </message>
    <message>
      <source>Play the whole pass, or pause it</source>
      <translation>播放整个过程，或暂停</translation>
    </message>
    <message>
      <source>Plot against each rival's own training time, in place of epochs.</source>
      <translation>横轴改用各候选模型自己的训练时间，而不是轮次。</translation>
    </message>
    <message>
      <source>Points</source>
      <translation>点数</translation>
    </message>
    <message>
      <source>Points can be drawn only on a set that has classes.</source>
      <translation>只能在分类数据集上画点。</translation>
    </message>
    <message>
      <source>Pool</source>
      <translation>池化</translation>
    </message>
    <message>
      <source>Pooling</source>
      <translation>池化</translation>
    </message>
    <message>
      <source>Pre-activations</source>
      <translation>加权和</translation>
    </message>
    <message>
      <source>Precision and recall</source>
      <translation>精确率与召回率</translation>
    </message>
    <message>
      <source>Precision and recall in one number. 1 is perfect.</source>
      <translation>把精确率和召回率合成一个数。1 为完美。</translation>
    </message>
    <message>
      <source>Predict</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Predict a file…</source>
      <translation>对文件做预测…</translation>
    </message>
    <message>
      <source>Predict a quantity.</source>
      <translation>预测一个数值。</translation>
    </message>
    <message>
      <source>Predict and every export use this threshold.</source>
      <translation>预测和所有导出都使用此阈值。</translation>
    </message>
    <message>
      <source>Predict anyway</source>
      <translation>仍然预测</translation>
    </message>
    <message>
      <source>Predict both</source>
      <translation>两个都预测</translation>
    </message>
    <message>
      <source>Predict which class a row belongs to.</source>
      <translation>预测每一行属于哪个类别。</translation>
    </message>
    <message>
      <source>Predict with reasons…</source>
      <translation>预测并给出理由…</translation>
    </message>
    <message>
      <source>Predicted</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Predicting</source>
      <translation>正在预测</translation>
    </message>
    <message>
      <source>Predicting {name}, taken together: {score}.</source>
      <translation>预测 {name}（合计）：{score}。</translation>
    </message>
    <message>
      <source>Predicting {name}: {score}.</source>
      <translation>预测 {name}：{score}。</translation>
    </message>
    <message>
      <source>Prediction</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>Prediction: drag the ring</source>
      <translation>预测：可拖动圆环</translation>
    </message>
    <message>
      <source>Prediction: {answer}</source>
      <translation>预测：{answer}</translation>
    </message>
    <message>
      <source>Predictions are written as CSV. Give {file} the ending .csv.</source>
      <translation>预测结果以 CSV 格式写出。请把 {file} 的扩展名改为 .csv。</translation>
    </message>
    <message>
      <source>Preparing the network…</source>
      <translation>正在准备网络…</translation>
    </message>
    <message>
      <source>Present</source>
      <translation>演示</translation>
    </message>
    <message>
      <source>Press Train</source>
      <translation>请点击“训练”</translation>
    </message>
    <message>
      <source>Press Train. A run is stored here when it ends or an edit replaces it.</source>
      <translation>请点击“训练”。运行结束或被修改取代时，会存放在这里。</translation>
    </message>
    <message>
      <source>Press Train. At each step the weights move a little, to lower the loss.</source>
      <translation>点击“训练”。每一步都会略微调整权重，使损失变小。</translation>
    </message>
    <message>
      <source>Press Train. Every rival gets the same rows and the same seeds.</source>
      <translation>请按“训练”。每个候选模型都使用相同的数据行和相同的种子。</translation>
    </message>
    <message>
      <source>Press Train. The results appear here when training pauses or ends.</source>
      <translation>请点击“训练”。训练暂停或结束后，结果会显示在这里。</translation>
    </message>
    <message>
      <source>Previous stop</source>
      <translation>上一步</translation>
    </message>
    <message>
      <source>Probabilities</source>
      <translation>概率</translation>
    </message>
    <message>
      <source>Probability of {name}</source>
      <translation>{name} 的概率</translation>
    </message>
    <message>
      <source>Problems</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>乘积项</translation>
    </message>
    <message>
      <source>Project</source>
      <translation>项目</translation>
    </message>
    <message>
      <source>Projects and models</source>
      <translation>项目和模型</translation>
    </message>
    <message>
      <source>Pulls every parameter towards 0, as PyTorch's optimisers do.</source>
      <translation>把每个参数拉向 0，与 PyTorch 的优化器相同。</translation>
    </message>
    <message>
      <source>Put back the values that the row has in the data.</source>
      <translation>恢复这一行在数据中的值。</translation>
    </message>
    <message>
      <source>Put it before Output</source>
      <translation>放到输出节点之前</translation>
    </message>
    <message>
      <source>Put it on the clipboard, as a picture.</source>
      <translation>以图片形式复制到剪贴板。</translation>
    </message>
    <message>
      <source>Put the selected value into the project.</source>
      <translation>把所选的值应用到项目。</translation>
    </message>
    <message>
      <source>Put two convolutions first</source>
      <translation>在最前面加两个卷积层</translation>
    </message>
    <message>
      <source>Puts its inputs side by side: images of one size by channel, anything else flat.</source>
      <translation>把各输入并排放在一起：同尺寸的图像按通道拼接，其余的展平后拼接。</translation>
    </message>
    <message>
      <source>PyTorch code</source>
      <translation>PyTorch 代码</translation>
    </message>
    <message>
      <source>Quadrants</source>
      <translation>象限</translation>
    </message>
    <message>
      <source>Question {number} of {count}</source>
      <translation>第 {number} 题，共 {count} 题</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Quoted cells run over several lines (line {lines}). If they should not, look for a stray quotation mark there.</source>
      <translation>带引号的单元格跨越了多行（第 {lines} 行）。如果不应如此，请检查那里是否有多余的引号。</translation>
    </message>
    <message>
      <source>RMSE</source>
      <translation>RMSE</translation>
    </message>
    <message>
      <source>RMSprop</source>
      <translation>RMSprop</translation>
    </message>
    <message>
      <source>ROC</source>
      <translation>ROC</translation>
    </message>
    <message>
      <source>ROC AUC</source>
      <translation>ROC AUC</translation>
    </message>
    <message>
      <source>Radius</source>
      <translation>半径</translation>
    </message>
    <message>
      <source>Raises the rate in a straight line over the first epochs, then holds it.</source>
      <translation>在最初几轮线性提高学习率，之后保持不变。</translation>
    </message>
    <message>
      <source>Ramps per number</source>
      <translation>数值分段数</translation>
    </message>
    <message>
      <source>Rate</source>
      <translation>学习率</translation>
    </message>
    <message>
      <source>Rate factor</source>
      <translation>学习率倍数</translation>
    </message>
    <message>
      <source>Rate {rate:g}</source>
      <translation>学习率 {rate:g}</translation>
    </message>
    <message>
      <source>ReLU</source>
      <translation>ReLU</translation>
    </message>
    <message>
      <source>ReLU, tanh or sigmoid</source>
      <translation>ReLU、Tanh 还是 Sigmoid</translation>
    </message>
    <message>
      <source>Reach a precision of</source>
      <translation>精确率达到</translation>
    </message>
    <message>
      <source>Reach a recall of</source>
      <translation>召回率达到</translation>
    </message>
    <message>
      <source>Read as categories</source>
      <translation>按类别读取</translation>
    </message>
    <message>
      <source>Read as numbers</source>
      <translation>按数值读取</translation>
    </message>
    <message>
      <source>Reading pictures</source>
      <translation>正在读取图片</translation>
    </message>
    <message>
      <source>Reading {file}</source>
      <translation>正在读取 {file}</translation>
    </message>
    <message>
      <source>Reading {name}</source>
      <translation>正在读取 {name}</translation>
    </message>
    <message>
      <source>Real sets, downloads, folders of pictures and drawing.</source>
      <translation>真实数据集、下载、图片文件夹和手绘。</translation>
    </message>
    <message>
      <source>Reasons explain the model as it is, without the teaching switches.</source>
      <translation>理由解释的是模型本身，不能与教学开关同时使用。</translation>
    </message>
    <message>
      <source>Reasons name columns, and pictures have none. Explain one picture.</source>
      <translation>理由要指出是哪一列，而图片没有列。请逐张解释图片。</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>录制</translation>
    </message>
    <message>
      <source>Recording {file}</source>
      <translation>正在录制 {file}</translation>
    </message>
    <message>
      <source>Record…</source>
      <translation>录制…</translation>
    </message>
    <message>
      <source>Red, green and blue channels.</source>
      <translation>红、绿、蓝三个通道。</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Regression</source>
      <translation>回归</translation>
    </message>
    <message>
      <source>Remove all the points.</source>
      <translation>移除所有的点。</translation>
    </message>
    <message>
      <source>Remove all the rivals.</source>
      <translation>移除所有候选模型。</translation>
    </message>
    <message>
      <source>Remove it from the disk.</source>
      <translation>从磁盘上删除。</translation>
    </message>
    <message>
      <source>Remove this rival</source>
      <translation>移除这个候选模型</translation>
    </message>
    <message>
      <source>Remove {node}</source>
      <translation>移除 {node}</translation>
    </message>
    <message>
      <source>Rename</source>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Repair the design first: its parameters cannot all be counted.</source>
      <translation>请先修复网络：目前无法统计全部参数。</translation>
    </message>
    <message>
      <source>Repair the network to see this.</source>
      <translation>修复网络后才能显示。</translation>
    </message>
    <message>
      <source>Repaired</source>
      <translation>修复版</translation>
    </message>
    <message>
      <source>Repeat</source>
      <translation>重复</translation>
    </message>
    <message>
      <source>Repeats of the header left out: {count:,} (line {lines}).</source>
      <translation>已略去 {count:,} 行重复的表头（第 {lines} 行）。</translation>
    </message>
    <message>
      <source>Repeat…</source>
      <translation>重复…</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Replace the network and the training settings by ones that suit this data.</source>
      <translation>换成适合这份数据的网络和训练设置。</translation>
    </message>
    <message>
      <source>Replace the wire from {old}</source>
      <translation>替换来自{old}的连线</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>回放</translation>
    </message>
    <message>
      <source>Report…</source>
      <translation>报告…</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
    </message>
    <message>
      <source>Residual</source>
      <translation>残差</translation>
    </message>
    <message>
      <source>Residuals</source>
      <translation>残差</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Restore a unit</source>
      <translation>恢复神经元</translation>
    </message>
    <message>
      <source>Restore {name}</source>
      <translation>恢复 {name}</translation>
    </message>
    <message>
      <source>Restored {name}.</source>
      <translation>已恢复 {name}。</translation>
    </message>
    <message>
      <source>Restoring your work</source>
      <translation>正在恢复你的工作</translation>
    </message>
    <message>
      <source>Restoring {name}</source>
      <translation>正在恢复 {name}</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Results of the sweep</source>
      <translation>扫描结果</translation>
    </message>
    <message>
      <source>Rewind every view to an earlier epoch. The run itself stays as it is.</source>
      <translation>把所有视图倒回到较早的一轮。运行本身保持不变。</translation>
    </message>
    <message>
      <source>Rewire or disconnect</source>
      <translation>改接或断开连线</translation>
    </message>
    <message>
      <source>Right answers: {right} of {all}</source>
      <translation>答对：{right} / {all}</translation>
    </message>
    <message>
      <source>Right.</source>
      <translation>答对了。</translation>
    </message>
    <message>
      <source>Rivals</source>
      <translation>模型数</translation>
    </message>
    <message>
      <source>Rivals train side by side, on your data and the same seeds. Pick a question.</source>
      <translation>各候选模型在你的数据上用相同的种子并排训练。请选一个问题。</translation>
    </message>
    <message>
      <source>Role</source>
      <translation>用途</translation>
    </message>
    <message>
      <source>Row</source>
      <translation>行</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>行数</translation>
    </message>
    <message>
      <source>Rows are called {name} from a probability of {threshold:.4g}, chosen as cheapest if a miss costs {value:g} false alarms.</source>
      <translation>概率达到 {threshold:.4g} 的样本判为 {name}；若一次漏报相当于 {value:g} 次误报，这样代价最低。</translation>
    </message>
    <message>
      <source>Rows are called {name} from a probability of {threshold:.4g}, chosen for a recall of {percent:.4g}%.</source>
      <translation>概率达到 {threshold:.4g} 的样本判为 {name}，以使召回率达到 {percent:.4g}%。</translation>
    </message>
    <message>
      <source>Rows are called {name} from a probability of {threshold:.4g}, chosen to come as near as can be to a precision of {percent:.4g}%.</source>
      <translation>概率达到 {threshold:.4g} 的样本判为 {name}，以使精确率尽量接近 {percent:.4g}%。</translation>
    </message>
    <message>
      <source>Rows are called {name} from a probability of {threshold:.4g}, chosen to flag the top {percent:.4g}%.</source>
      <translation>概率达到 {threshold:.4g} 的样本判为 {name}，以标记最靠前的 {percent:.4g}%。</translation>
    </message>
    <message>
      <source>Rows are called {name} from a probability of {threshold:.4g}.</source>
      <translation>概率达到 {threshold:.4g} 的样本判为 {name}。</translation>
    </message>
    <message>
      <source>Rows held back for the final score. They choose nothing.</source>
      <translation>留作最终评分的数据，不参与任何选择。</translation>
    </message>
    <message>
      <source>Rows held back to watch for overfitting and to pick the best epoch.</source>
      <translation>留出的数据，用来观察过拟合并选出最佳轮次。</translation>
    </message>
    <message>
      <source>Rows that do worse than chance could explain. Click a bar to list them.</source>
      <translation>表现差得无法用偶然解释的行。单击条形可列出这些行。</translation>
    </message>
    <message>
      <source>Rows with no target left out: {count:,} (line {lines}).</source>
      <translation>已略去 {count:,} 行没有目标值的数据（第 {lines} 行）。</translation>
    </message>
    <message>
      <source>Ruled lines, titles and subtotals left out: {count:,} (line {lines}).</source>
      <translation>已略去分隔线、标题和小计：{count:,} 行（第 {lines} 行）。</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Run it again</source>
      <translation>再运行一次</translation>
    </message>
    <message>
      <source>Run the experiment</source>
      <translation>运行实验</translation>
    </message>
    <message>
      <source>Run {number}</source>
      <translation>运行 {number}</translation>
    </message>
    <message>
      <source>Runs</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Runs finished</source>
      <translation>已完成的运行</translation>
    </message>
    <message>
      <source>R²</source>
      <translation>R²</translation>
    </message>
    <message>
      <source>SGD</source>
      <translation>SGD</translation>
    </message>
    <message>
      <source>SVG drawing</source>
      <translation>SVG 矢量图</translation>
    </message>
    <message>
      <source>Same rows and same seeds for all.</source>
      <translation>所有候选模型使用相同的数据行和种子。</translation>
    </message>
    <message>
      <source>Saturated share</source>
      <translation>饱和比例</translation>
    </message>
    <message>
      <source>Saturated values at the start</source>
      <translation>开始时的饱和比例</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save as…</source>
      <translation>另存为…</translation>
    </message>
    <message>
      <source>Save it as a model file.</source>
      <translation>保存为模型文件。</translation>
    </message>
    <message>
      <source>Save predictions</source>
      <translation>保存预测结果</translation>
    </message>
    <message>
      <source>Save project</source>
      <translation>保存项目</translation>
    </message>
    <message>
      <source>Save the code as a Python file.</source>
      <translation>将代码保存为 Python 文件。</translation>
    </message>
    <message>
      <source>Save the project, with its weights and comparisons?</source>
      <translation>要保存项目及其权重和比较结果吗？</translation>
    </message>
    <message>
      <source>Save the weights as they are now.</source>
      <translation>保存当前的权重。</translation>
    </message>
    <message>
      <source>Save the whole run as an animated GIF or WebP.</source>
      <translation>把整个训练过程保存为 GIF 或 WebP 动画。</translation>
    </message>
    <message>
      <source>Saved {file}, with weights that have not been trained yet.</source>
      <translation>已保存 {file}，其中的权重尚未训练。</translation>
    </message>
    <message>
      <source>Saved {file}.</source>
      <translation>已保存 {file}。</translation>
    </message>
    <message>
      <source>Saved {file}. Its load() takes the file from File › Export weights.</source>
      <translation>已保存 {file}。其中的 load() 可读取“文件 › 导出权重”生成的文件。</translation>
    </message>
    <message>
      <source>Save…</source>
      <translation>保存…</translation>
    </message>
    <message>
      <source>Saving {file}</source>
      <translation>正在保存 {file}</translation>
    </message>
    <message>
      <source>Sawtooth</source>
      <translation>锯齿波</translation>
    </message>
    <message>
      <source>Say where it is now. The choices, the network and its weights are kept.</source>
      <translation>指出数据现在的位置。各项设置、网络及其权重都会保留。</translation>
    </message>
    <message>
      <source>Scale all widths together, to as many parameters as the budget allows.</source>
      <translation>统一缩放各层宽度，使参数量尽量用满预算。</translation>
    </message>
    <message>
      <source>Scale every rival to the same number of parameters, and keep it so.</source>
      <translation>把每个候选模型缩放到相同的参数量，并保持相同。</translation>
    </message>
    <message>
      <source>Scaling</source>
      <translation>缩放</translation>
    </message>
    <message>
      <source>Scatter</source>
      <translation>随机偏移</translation>
    </message>
    <message>
      <source>Schedule</source>
      <translation>学习率调度</translation>
    </message>
    <message>
      <source>Score (95% interval)</source>
      <translation>得分（95% 置信区间）</translation>
    </message>
    <message>
      <source>Score by setting</source>
      <translation>得分与设置</translation>
    </message>
    <message>
      <source>Score by size</source>
      <translation>得分与规模</translation>
    </message>
    <message>
      <source>Score by two settings</source>
      <translation>得分随两项设置的变化</translation>
    </message>
    <message>
      <source>Score the model on another labelled file, and see which columns have drifted.</source>
      <translation>用另一个带标签的文件给模型评分，并查看哪些列发生了漂移。</translation>
    </message>
    <message>
      <source>Score with dropout on</source>
      <translation>开启 Dropout 时的得分</translation>
    </message>
    <message>
      <source>Scored on the training rows.</source>
      <translation>在训练集上评分。</translation>
    </message>
    <message>
      <source>Scored on the validation rows.</source>
      <translation>在验证集上评分。</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>Scores appear here as the runs finish.</source>
      <translation>运行完成后，得分会显示在这里。</translation>
    </message>
    <message>
      <source>Scoring…</source>
      <translation>正在评分…</translation>
    </message>
    <message>
      <source>Screen</source>
      <translation>界面</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Search for a node</source>
      <translation>搜索节点</translation>
    </message>
    <message>
      <source>Searching. Designs tried so far: {count}.</source>
      <translation>正在搜索。已尝试 {count} 个设计。</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>秒</translation>
    </message>
    <message>
      <source>See it in {screen}</source>
      <translation>在“{screen}”中查看</translation>
    </message>
    <message>
      <source>See its results</source>
      <translation>查看结果</translation>
    </message>
    <message>
      <source>See why the chosen row got its answer.</source>
      <translation>查看所选的行为何得到这个答案。</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Seeds</source>
      <translation>种子数</translation>
    </message>
    <message>
      <source>Segments of one or two columns that were tried: {count:,}.</source>
      <translation>共尝试了 {count:,} 个由一列或两列划出的分段。</translation>
    </message>
    <message>
      <source>Select all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Select several nodes</source>
      <translation>选择多个节点</translation>
    </message>
    <message>
      <source>Select the next or previous node</source>
      <translation>选择下一个或上一个节点</translation>
    </message>
    <message>
      <source>Select the nodes first. Input and Output cannot be copied.</source>
      <translation>请先选择节点。输入和输出节点不能复制。</translation>
    </message>
    <message>
      <source>Separator</source>
      <translation>分隔符</translation>
    </message>
    <message>
      <source>Set budget</source>
      <translation>设置预算</translation>
    </message>
    <message>
      <source>Set the learning rate to {rate:g}</source>
      <translation>将学习率设为 {rate:g}</translation>
    </message>
    <message>
      <source>Set this unit's weights so that it always gives 0, or put them back.</source>
      <translation>修改这个神经元的权重使它恒输出 0，或恢复原来的权重。</translation>
    </message>
    <message>
      <source>Set {setting}</source>
      <translation>设置{setting}</translation>
    </message>
    <message>
      <source>Sets a random share of values to 0 in training, against overfitting.</source>
      <translation>训练时随机把一部分值置为 0，以抑制过拟合。</translation>
    </message>
    <message>
      <source>Setting to vary</source>
      <translation>要扫描的设置</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Several targets are always treated as quantities, even those of only two values: {names}. Their predictions are numbers, not yes or no, and are scored by R². For classes, train on one target at a time.</source>
      <translation>有多个目标时一律当作数量，即使只有两个值：{names}。其预测是数值而不是“是”或“否”，并以 R² 评分。要分类，请每次只训练一个目标。</translation>
    </message>
    <message>
      <source>Shape</source>
      <translation>形状</translation>
    </message>
    <message>
      <source>Shape {shape}</source>
      <translation>形状 {shape}</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>占比</translation>
    </message>
    <message>
      <source>Share of the output that is not straight</source>
      <translation>输出中非线性部分的占比</translation>
    </message>
    <message>
      <source>Share of the rare class found</source>
      <translation>少数类的召回率</translation>
    </message>
    <message>
      <source>Sheet</source>
      <translation>工作表</translation>
    </message>
    <message>
      <source>Shift down</source>
      <translation>下移</translation>
    </message>
    <message>
      <source>Shift left</source>
      <translation>左移</translation>
    </message>
    <message>
      <source>Shift right</source>
      <translation>右移</translation>
    </message>
    <message>
      <source>Shift up</source>
      <translation>上移</translation>
    </message>
    <message>
      <source>Shift+Tab</source>
      <translation>Shift+Tab</translation>
    </message>
    <message>
      <source>Short experiments that teach how networks learn (F4).</source>
      <translation>通过简短的实验了解网络如何学习（F4）。</translation>
    </message>
    <message>
      <source>Shortcuts</source>
      <translation>快捷键</translation>
    </message>
    <message>
      <source>Show a hint</source>
      <translation>显示提示</translation>
    </message>
    <message>
      <source>Show all</source>
      <translation>显示全部</translation>
    </message>
    <message>
      <source>Show filters</source>
      <translation>显示卷积核</translation>
    </message>
    <message>
      <source>Show filters' weights in place of their maps.</source>
      <translation>显示卷积核的权重，而不是特征图。</translation>
    </message>
    <message>
      <source>Show less</source>
      <translation>只看重点</translation>
    </message>
    <message>
      <source>Show the current run alone.</source>
      <translation>只显示当前运行。</translation>
    </message>
    <message>
      <source>Show the findings.</source>
      <translation>显示诊断结果。</translation>
    </message>
    <message>
      <source>Show the pictures and the lesson on the whole screen, large (F11).</source>
      <translation>全屏放大显示图像和课程（F11）。</translation>
    </message>
    <message>
      <source>Show the settings and the other tools, or put them away.</source>
      <translation>显示或收起设置和其他工具。</translation>
    </message>
    <message>
      <source>Show the whole graph. The wheel zooms, and the right or middle button pans.</source>
      <translation>显示整个网络。滚轮可缩放，按住右键或中键可平移。</translation>
    </message>
    <message>
      <source>Show the whole screen, or only the views that this step speaks of.</source>
      <translation>显示整个界面，或只显示这一步用到的视图。</translation>
    </message>
    <message>
      <source>Shrinks an image by keeping the largest or the mean value of each window.</source>
      <translation>保留每个窗口的最大值或均值，从而缩小图像。</translation>
    </message>
    <message>
      <source>SiLU</source>
      <translation>SiLU</translation>
    </message>
    <message>
      <source>Side by side</source>
      <translation>并排比较</translation>
    </message>
    <message>
      <source>Sigmoid</source>
      <translation>Sigmoid</translation>
    </message>
    <message>
      <source>Sigmoid for two classes, softmax for more, linear for numbers.</source>
      <translation>两类用 Sigmoid，多类用 Softmax，数值用线性。</translation>
    </message>
    <message>
      <source>Silence</source>
      <translation>屏蔽</translation>
    </message>
    <message>
      <source>Silence a unit</source>
      <translation>屏蔽神经元</translation>
    </message>
    <message>
      <source>Sine</source>
      <translation>正弦</translation>
    </message>
    <message>
      <source>Sines</source>
      <translation>正弦项</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>尺寸</translation>
    </message>
    <message>
      <source>Skip connection</source>
      <translation>残差连接</translation>
    </message>
    <message>
      <source>Skip: add it to what comes out of {target}</source>
      <translation>残差连接：加到{target}的输出上</translation>
    </message>
    <message>
      <source>Skip: add it to what goes into {target}</source>
      <translation>残差连接：加到{target}的输入上</translation>
    </message>
    <message>
      <source>Slides small filters over an image, so a pattern is found wherever it lies.</source>
      <translation>让小卷积核在图像上滑动，图案无论在哪里都能找到。</translation>
    </message>
    <message>
      <source>Small filters find a stroke wherever it lies.</source>
      <translation>无论笔画在哪里，小卷积核都能找到。</translation>
    </message>
    <message>
      <source>Smooth</source>
      <translation>平滑</translation>
    </message>
    <message>
      <source>Softmax</source>
      <translation>Softmax</translation>
    </message>
    <message>
      <source>Softplus</source>
      <translation>Softplus</translation>
    </message>
    <message>
      <source>Solved. Well done!</source>
      <translation>挑战成功，做得好！</translation>
    </message>
    <message>
      <source>Some numbers are too large to compute with. Look in the data for a stray value such as 1e300, or for values far beyond those that the model was trained on.</source>
      <translation>有些数太大，无法计算。请检查数据中是否有 1e300 之类的异常值，或远超模型训练范围的值。</translation>
    </message>
    <message>
      <source>Some of its weights are missing.</source>
      <translation>部分权重缺失。</translation>
    </message>
    <message>
      <source>Some of its weights are not finite.</source>
      <translation>部分权重不是有限值。</translation>
    </message>
    <message>
      <source>Some rows have too few cells (line {lines}). Their last columns count as missing: check that the other values have not shifted.</source>
      <translation>有些行的单元格太少（第 {lines} 行）。它们的最后几列按缺失处理，请检查其他值有没有错位。</translation>
    </message>
    <message>
      <source>Something went wrong: {error}.</source>
      <translation>出了问题：{error}。</translation>
    </message>
    <message>
      <source>Something went wrong: {error}. Your work is still open. The details are in {log}.</source>
      <translation>出错了：{error}。你的工作仍然保留着。详情见 {log}。</translation>
    </message>
    <message>
      <source>Source</source>
      <translation>来源</translation>
    </message>
    <message>
      <source>Sparsity</source>
      <translation>稀疏度</translation>
    </message>
    <message>
      <source>Speed</source>
      <translation>速度</translation>
    </message>
    <message>
      <source>Spiral</source>
      <translation>螺旋</translation>
    </message>
    <message>
      <source>Split</source>
      <translation>划分方式</translation>
    </message>
    <message>
      <source>Split by</source>
      <translation>划分依据</translation>
    </message>
    <message>
      <source>Split by group or by time, not both.</source>
      <translation>只能按分组或按时间划分，不能同时使用。</translation>
    </message>
    <message>
      <source>Split seed</source>
      <translation>划分种子</translation>
    </message>
    <message>
      <source>Splitting and scaling</source>
      <translation>正在划分和缩放</translation>
    </message>
    <message>
      <source>Spread of the last hidden layer at the start</source>
      <translation>开始时最后一个隐藏层的标准差</translation>
    </message>
    <message>
      <source>Squares</source>
      <translation>平方项</translation>
    </message>
    <message>
      <source>Standard</source>
      <translation>标准化</translation>
    </message>
    <message>
      <source>Standardise the inputs</source>
      <translation>将输入标准化</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>开始</translation>
    </message>
    <message>
      <source>Start a new drawing.</source>
      <translation>重新画一幅。</translation>
    </message>
    <message>
      <source>Start again</source>
      <translation>重新开始</translation>
    </message>
    <message>
      <source>Start or pause training (F5).</source>
      <translation>开始或暂停训练（F5）。</translation>
    </message>
    <message>
      <source>Steadies the size of a layer's values.</source>
      <translation>稳定一层输出值的大小。</translation>
    </message>
    <message>
      <source>Steady layers allow a larger learning rate.</source>
      <translation>各层稳定后，可以用更大的学习率。</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>阶跃</translation>
    </message>
    <message>
      <source>Step</source>
      <comment>verb</comment>
      <translation>单步</translation>
    </message>
    <message>
      <source>Step decay</source>
      <translation>阶梯衰减</translation>
    </message>
    <message>
      <source>Step every</source>
      <translation>衰减间隔</translation>
    </message>
    <message>
      <source>Step factor</source>
      <translation>衰减系数</translation>
    </message>
    <message>
      <source>Step {step} of {file} cannot be used. {reason}</source>
      <translation>{file} 的第 {step} 步无法使用。{reason}</translation>
    </message>
    <message>
      <source>Steps a second. Slow it down to watch.</source>
      <translation>每秒的步数。调慢一些便于观察。</translation>
    </message>
    <message>
      <source>Steps this long jump over the valley of the loss instead of going down into it.</source>
      <translation>步长太大，会越过损失的谷底，而不是走向谷底。</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop</source>
      <comment>verb</comment>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop after this many epochs with no better validation loss, and end on the best weights. 0 turns that off.</source>
      <translation>验证损失连续这么多轮没有改善就停止，并采用最佳权重。设为 0 则关闭。</translation>
    </message>
    <message>
      <source>Stop early, on the best weights</source>
      <translation>早停，并保留最佳权重</translation>
    </message>
    <message>
      <source>Stop following Build</source>
      <translation>停止跟随搭建</translation>
    </message>
    <message>
      <source>Stop, and keep the finished runs.</source>
      <translation>停止，并保留已完成的运行。</translation>
    </message>
    <message>
      <source>Store this run as it is now, and never clear it away.</source>
      <translation>按现状存储这次运行，且永不自动清理。</translation>
    </message>
    <message>
      <source>Stored runs</source>
      <translation>已存的运行</translation>
    </message>
    <message>
      <source>Stride</source>
      <translation>步幅</translation>
    </message>
    <message>
      <source>Sum of the probabilities</source>
      <translation>概率之和</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>Sums two or more inputs of one shape. This is how a skip connection ends.</source>
      <translation>把两个或更多形状相同的输入相加。残差连接就在这里汇合。</translation>
    </message>
    <message>
      <source>Tab, or double-click the canvas</source>
      <translation>Tab，或双击画布</translation>
    </message>
    <message>
      <source>Tables</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>Take the tour</source>
      <translation>开始导览</translation>
    </message>
    <message>
      <source>Taming</source>
      <translation>训练技巧</translation>
    </message>
    <message>
      <source>Tanh</source>
      <translation>Tanh</translation>
    </message>
    <message>
      <source>Target</source>
      <translation>目标</translation>
    </message>
    <message>
      <source>Task</source>
      <translation>任务</translation>
    </message>
    <message>
      <source>Template</source>
      <translation>模板</translation>
    </message>
    <message>
      <source>Templates</source>
      <translation>模板</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>测试集</translation>
    </message>
    <message>
      <source>Test rows</source>
      <translation>测试集</translation>
    </message>
    <message>
      <source>Test share</source>
      <translation>测试集比例</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>That is not clearly better than giving every row the same answer.</source>
      <translation>这并不明显好于对所有样本给出同一个答案。</translation>
    </message>
    <message>
      <source>That is only {count} of them, too few to rely on.</source>
      <translation>被标记的只有 {count} 个，太少，不足为凭。</translation>
    </message>
    <message>
      <source>That is worse than giving every row the same answer.</source>
      <translation>这还不如对所有样本给出同一个答案。</translation>
    </message>
    <message>
      <source>That makes {count:,} runs, and a sweep takes from 1 to {limit:,}.</source>
      <translation>这样共有 {count:,} 次运行，而一次扫描只能有 1 到 {limit:,} 次。</translation>
    </message>
    <message>
      <source>That run is no longer there. Another window may have removed it.</source>
      <translation>那次运行已不存在，可能已被另一个窗口删除。</translation>
    </message>
    <message>
      <source>That wire is no longer there.</source>
      <translation>那条连线已不存在。</translation>
    </message>
    <message>
      <source>That would make a loop: {target} comes before {source}.</source>
      <translation>这样会形成环路：{target} 位于 {source} 之前。</translation>
    </message>
    <message>
      <source>The 90% intervals of {name} hold {share} of the true values.</source>
      <translation>{name} 的真实值落在 90% 区间内的占 {share}。</translation>
    </message>
    <message>
      <source>The answers for real rows, with this one column set to each of its values.</source>
      <translation>把真实行的这一列依次设为各个值时得到的答案。</translation>
    </message>
    <message>
      <source>The average error, in the target's units.</source>
      <translation>平均误差，单位与目标相同。</translation>
    </message>
    <message>
      <source>The bend that lets a network draw more than lines.</source>
      <translation>引入弯曲，让网络不只会画直线。</translation>
    </message>
    <message>
      <source>The class of your drawing, which the loss needs.</source>
      <translation>你所画图形的类别，计算损失时需要它。</translation>
    </message>
    <message>
      <source>The class or the target that is explained.</source>
      <translation>要解释的类别或目标。</translation>
    </message>
    <message>
      <source>The class that a threshold picks out.</source>
      <translation>阈值所挑出的类别。</translation>
    </message>
    <message>
      <source>The classes are imbalanced: '{label}' has {count:,} of {rows:,} rows, and always naming the largest class scores {share:.1%}. Judge by balanced accuracy, precision and recall.</source>
      <translation>类别不平衡：{rows:,} 行中“{label}”只有 {count:,} 行，总是猜最大的类别也能得到 {share:.1%}。请以平衡准确率、精确率和召回率为准。</translation>
    </message>
    <message>
      <source>The classes are taken to be {label}, but these hold folders of their own ({files}). If those are the classes, open one folder, or call the outer ones train and test.</source>
      <translation>类别被视为 {label}，但这些文件夹里还有子文件夹（{files}）。如果子文件夹才是类别，请只打开其中一个文件夹，或把外层文件夹命名为 train 和 test。</translation>
    </message>
    <message>
      <source>The clipboard holds no nodes. Copy some first.</source>
      <translation>剪贴板中没有节点。请先复制。</translation>
    </message>
    <message>
      <source>The code needs the data's sizes. Choose some data.</source>
      <translation>生成代码需要知道数据的尺寸。请选择数据。</translation>
    </message>
    <message>
      <source>The column of groups, or of times.</source>
      <translation>表示分组或时间的列。</translation>
    </message>
    <message>
      <source>The column that the network learns to predict.</source>
      <translation>网络要学习预测的列。</translation>
    </message>
    <message>
      <source>The column to split by has too few different values: {count}, where {needed} are needed. Choose another, or split at random.</source>
      <translation>用于划分的列只有 {count} 种不同的值，而至少需要 {needed} 种。请另选一列，或随机划分。</translation>
    </message>
    <message>
      <source>The connection to {host} kept breaking. Another try goes on from where it stopped.</source>
      <translation>与 {host} 的连接反复中断。再试一次会从中断处继续。</translation>
    </message>
    <message>
      <source>The curve {name} is damaged.</source>
      <translation>曲线 {name} 已损坏。</translation>
    </message>
    <message>
      <source>The curves are drawn without the threshold.</source>
      <translation>曲线未使用阈值。</translation>
    </message>
    <message>
      <source>The data has too few different rows or groups for {count} folds. Use fewer folds.</source>
      <translation>数据中不同的行或组太少，无法分成 {count} 折。请减少折数。</translation>
    </message>
    <message>
      <source>The data has too few different times for {count} folds. Use fewer folds.</source>
      <translation>数据中不同的时间太少，无法分成 {count} 折。请减少折数。</translation>
    </message>
    <message>
      <source>The data is at {path}, on a network share, which is not opened unasked. Choose it with Find the data, or give it with --data.</source>
      <translation>数据位于网络共享 {path}，未经同意不会打开。请用“查找数据”选择它，或用 --data 指定。</translation>
    </message>
    <message>
      <source>The data must stay as it was. Undo that change, or start again.</source>
      <translation>数据必须保持原样。请撤销那项修改，或重新开始。</translation>
    </message>
    <message>
      <source>The data of the project, which every rival learns.</source>
      <translation>项目的数据，每个候选模型都用它学习。</translation>
    </message>
    <message>
      <source>The data or its split changed after training began, so the test rows may have been trained on, and their scores may be too good.</source>
      <translation>训练开始后数据或其划分有过改动，测试集可能参与过训练，其得分可能偏高。</translation>
    </message>
    <message>
      <source>The data, as each layer sees it</source>
      <translation>各层眼中的数据</translation>
    </message>
    <message>
      <source>The dots are the data. The colour behind them is the network's answer for each place. It starts as a guess, since the weights are random.</source>
      <translation>圆点是数据，背景颜色是网络对每个位置的预测。权重起初是随机的，所以一开始只是乱猜。</translation>
    </message>
    <message>
      <source>The epoch of the network that has trained longest.</source>
      <translation>训练最久的那个网络所到的轮次。</translation>
    </message>
    <message>
      <source>The error among rows with each value. Click a bar to list them.</source>
      <translation>取各个值的行的误差。单击条形可列出这些行。</translation>
    </message>
    <message>
      <source>The error goes back unchanged.</source>
      <translation>误差原样传回。</translation>
    </message>
    <message>
      <source>The error goes to the largest pixel alone.</source>
      <translation>误差只传给最大的那个像素。</translation>
    </message>
    <message>
      <source>The error in each period. Click one to list its rows.</source>
      <translation>各时段的误差。单击一个时段可列出其中的行。</translation>
    </message>
    <message>
      <source>The error is multiplied by the slope on its way back.</source>
      <translation>误差反向传播时要乘以导数。</translation>
    </message>
    <message>
      <source>The error is scaled likewise.</source>
      <translation>误差也按同样的比例缩放。</translation>
    </message>
    <message>
      <source>The error loses its mean and its part along the values, and is scaled by γ/σ.</source>
      <translation>误差减去其均值以及沿各值方向的分量，再乘以 γ/σ。</translation>
    </message>
    <message>
      <source>The error passes through the kept units only.</source>
      <translation>误差只通过被保留的神经元。</translation>
    </message>
    <message>
      <source>The error δ goes back from layer to layer.</source>
      <translation>误差 δ 逐层向后传。</translation>
    </message>
    <message>
      <source>The errors are shown for each of this column's values.</source>
      <translation>按这一列的各个值显示误差。</translation>
    </message>
    <message>
      <source>The figure is on the clipboard.</source>
      <translation>图片已复制到剪贴板。</translation>
    </message>
    <message>
      <source>The first layer alone has three million weights.</source>
      <translation>仅第一层就有三百万个权重。</translation>
    </message>
    <message>
      <source>The four points that no straight line can separate.</source>
      <translation>任何直线都分不开的四个点。</translation>
    </message>
    <message>
      <source>The gains learn at this many times the learning rate.</source>
      <translation>增益以学习率的这么多倍来学习。</translation>
    </message>
    <message>
      <source>The gradient explodes</source>
      <translation>梯度爆炸</translation>
    </message>
    <message>
      <source>The gradient vanishes</source>
      <translation>梯度消失</translation>
    </message>
    <message>
      <source>The gradient vanishes on its way to the first layers.</source>
      <translation>梯度还没传到前几层就消失了。</translation>
    </message>
    <message>
      <source>The gradient vanishes, until BatchNorm and skips bring it back.</source>
      <translation>梯度会消失，BatchNorm 和残差连接能把它找回来。</translation>
    </message>
    <message>
      <source>The image is too small</source>
      <translation>图像太小</translation>
    </message>
    <message>
      <source>The inputs are not scaled</source>
      <translation>输入没有缩放</translation>
    </message>
    <message>
      <source>The largest gradient norm allowed.</source>
      <translation>允许的最大梯度范数。</translation>
    </message>
    <message>
      <source>The largest input has a typical size of {size:.3g}, not about 1.</source>
      <translation>最大的输入通常在 {size:.3g} 左右，而不是 1 左右。</translation>
    </message>
    <message>
      <source>The last layer. It has one unit for each class or target, and one for two classes.</source>
      <translation>最后一层。每个类别或目标对应一个神经元，二分类时只有一个。</translation>
    </message>
    <message>
      <source>The latest year that two digits can mean: with 2030, 45 is 1945.</source>
      <translation>两位数年份最晚可表示的年份：设为 2030 时，45 是 1945 年。</translation>
    </message>
    <message>
      <source>The learning rate is too high</source>
      <translation>学习率过高</translation>
    </message>
    <message>
      <source>The learning rate is too low</source>
      <translation>学习率过低</translation>
    </message>
    <message>
      <source>The learning rate never changes.</source>
      <translation>学习率保持不变。</translation>
    </message>
    <message>
      <source>The likeliest class</source>
      <translation>概率最高的类别</translation>
    </message>
    <message>
      <source>The loss L: {formula}</source>
      <translation>损失 L：{formula}</translation>
    </message>
    <message>
      <source>The loss is not finite, even before training. Use smaller first weights.</source>
      <translation>还没开始训练，损失就不是有限值。请减小初始权重。</translation>
    </message>
    <message>
      <source>The loss says how wrong the answers are. The validation curve is for rows that are never trained on, so it is the one to trust.</source>
      <translation>损失表示预测错得多严重。验证集的样本从不参与训练，所以它的曲线更可信。</translation>
    </message>
    <message>
      <source>The mean answer for made-up rows like those of training.</source>
      <translation>与训练行相似的虚构行的平均答案。</translation>
    </message>
    <message>
      <source>The mean of (prediction − target)². Large errors count most.</source>
      <translation>均方误差：(预测值 − 目标值)² 的均值。大的误差影响最大。</translation>
    </message>
    <message>
      <source>The mean of |prediction − target|. Outliers pull no harder than other rows.</source>
      <translation>平均绝对误差：|预测值 − 目标值| 的均值。离群点的拉力不比其他行大。</translation>
    </message>
    <message>
      <source>The measure of error that training lowers.</source>
      <translation>训练要降低的误差度量。</translation>
    </message>
    <message>
      <source>The median over the seeds, its 95% interval on new rows, and the range of the seeds. Test rows are never used here.</source>
      <translation>各随机种子的中位数、它在新样本上的 95% 置信区间，以及各种子的范围。这里从不使用测试集。</translation>
    </message>
    <message>
      <source>The model averages several networks. The counts, plots and findings here are those of this one, and the score in the top bar is that of them all.</source>
      <translation>模型对多个网络取平均。这里的计数、图表和发现属于当前这个网络，顶栏的得分则属于全体。</translation>
    </message>
    <message>
      <source>The model averages {count} networks. Each was validated on one of {folds} folds of the rows, and never trained on it.</source>
      <translation>模型取 {count} 个网络的平均。样本分为 {folds} 折，每个网络用其中一折验证，且从未用它训练。</translation>
    </message>
    <message>
      <source>The model has no class or target called '{name}'. It has: {names}.</source>
      <translation>模型没有名为“{name}”的类别或目标。它有：{names}。</translation>
    </message>
    <message>
      <source>The model knows no class called '{label}'.</source>
      <translation>模型不认识类别“{label}”。</translation>
    </message>
    <message>
      <source>The model knows no class called {labels}, so it is wrong on all those rows. The scores leave them out, and are too good by that much.</source>
      <translation>模型不认识类别 {labels}，因此在这些样本上全错。得分没有计入它们，所以相应偏高。</translation>
    </message>
    <message>
      <source>The model needs columns that are missing from {file}: {absent}. It has: {names}.</source>
      <translation>{file} 缺少模型所需的列：{absent}。现有的列：{names}。</translation>
    </message>
    <message>
      <source>The model needs numbers or dates in {name}, as it had in training. {detail}</source>
      <translation>模型需要 {name} 和训练时一样是数值或日期。{detail}</translation>
    </message>
    <message>
      <source>The model reads {count:,} columns, and up to {limit:,} can be explained.</source>
      <translation>模型读取 {count:,} 列，而最多只能解释 {limit:,} 列。</translation>
    </message>
    <message>
      <source>The model takes {wanted:,} values in order, and {file} has {count:,} columns. It does not know their names, so give it only those.</source>
      <translation>模型按顺序接收 {wanted:,} 个值，而 {file} 有 {count:,} 列。模型不知道列名，请只提供所需的列。</translation>
    </message>
    <message>
      <source>The model was trained on data called {name}. If these are the same rows, their scores are too good.</source>
      <translation>模型的训练数据也叫 {name}。如果是同一批样本，得分会偏高。</translation>
    </message>
    <message>
      <source>The model was trained on {depth} pictures. Those of another depth may be too dark or too bright for it: {count:,} ({files}).</source>
      <translation>模型是用 {depth} 图片训练的。其他位深的图片对它来说可能过暗或过亮：{count:,}（{files}）。</translation>
    </message>
    <message>
      <source>The model was trained with folds set to {count}. Another number needs new weights.</source>
      <translation>该模型训练时折数为 {count}。改用其他折数需要重新训练权重。</translation>
    </message>
    <message>
      <source>The model's background rows do not fit its columns.</source>
      <translation>模型的背景行与它的列不符。</translation>
    </message>
    <message>
      <source>The model's scaling is missing or does not fit its columns.</source>
      <translation>模型的缩放参数缺失，或与各列不匹配。</translation>
    </message>
    <message>
      <source>The model's weights do not fit the changed design. Add --fresh to start from new weights.</source>
      <translation>模型的权重与修改后的设计不匹配。加上 --fresh 可从新的权重开始。</translation>
    </message>
    <message>
      <source>The name of a workbook's sheet.</source>
      <translation>工作簿中工作表的名称。</translation>
    </message>
    <message>
      <source>The network</source>
      <translation>网络结构</translation>
    </message>
    <message>
      <source>The network and simpler models, trained and scored on the same rows.</source>
      <translation>网络与更简单的模型，用同样的样本训练和评分。</translation>
    </message>
    <message>
      <source>The network gets the values as they are.</source>
      <translation>各值原样送入网络。</translation>
    </message>
    <message>
      <source>The network has no activation</source>
      <translation>网络没有激活函数</translation>
    </message>
    <message>
      <source>The network has {count:,} outputs, and the data's target is {names}, which is read as a quantity. Choose the targets that it was trained for.</source>
      <translation>网络有 {count:,} 个输出，而数据的目标是 {names}，且被当作数值。请选择训练时所用的目标。</translation>
    </message>
    <message>
      <source>The network in Build</source>
      <translation>“搭建”中的网络</translation>
    </message>
    <message>
      <source>The network is a running average of the weights that the optimiser passes through, which evens out the jitter of a high learning rate.</source>
      <translation>网络取优化器所经过的各组权重的滑动平均，可以抵消高学习率带来的抖动。</translation>
    </message>
    <message>
      <source>The network is checked as soon as it can be trained.</source>
      <translation>网络一旦可以训练，就会自动检查。</translation>
    </message>
    <message>
      <source>The network is overfitting</source>
      <translation>网络过拟合</translation>
    </message>
    <message>
      <source>The network is underfitting</source>
      <translation>网络欠拟合</translation>
    </message>
    <message>
      <source>The network never sees it.</source>
      <translation>网络不会看到这一列。</translation>
    </message>
    <message>
      <source>The network predicts it.</source>
      <translation>网络预测这一列。</translation>
    </message>
    <message>
      <source>The network reads it.</source>
      <translation>网络读取这一列。</translation>
    </message>
    <message>
      <source>The network takes images of {wanted}. Give them as pictures, or as x in an .npz file.</source>
      <translation>网络接收 {wanted} 的图像。请提供图片，或 .npz 文件中的 x。</translation>
    </message>
    <message>
      <source>The network takes numbers, and {name} holds something else. Encode it as it was for training, or leave it out.</source>
      <translation>网络只接收数字，而 {name} 不是数字。请按训练时的方式编码，或将其排除。</translation>
    </message>
    <message>
      <source>The network takes {wanted} values for a row, and the data has {found}.</source>
      <translation>网络每行接收 {wanted} 个值，而数据每行有 {found} 个。</translation>
    </message>
    <message>
      <source>The network takes {wanted} values, and the data has {count:,} columns besides the target: {names}. Leave out any that it was not trained on.</source>
      <translation>网络接收 {wanted} 个值，而数据除目标外有 {count:,} 列：{names}。请排除训练时未用到的列。</translation>
    </message>
    <message>
      <source>The network takes {wanted}, and the data has {names}.</source>
      <translation>网络接收 {wanted}，而数据有 {names}。</translation>
    </message>
    <message>
      <source>The network tells apart {count:,} classes ({labels}), and {name} has {found:,} ({others}).</source>
      <translation>网络区分 {count:,} 个类别（{labels}），而 {name} 有 {found:,} 个（{others}）。</translation>
    </message>
    <message>
      <source>The network was trained elsewhere, so it does not know an average row. Give it at least {count} rows to compare with.</source>
      <translation>该网络是在别处训练的，不知道平均的一行是什么样。请至少提供 {count} 行以供比较。</translation>
    </message>
    <message>
      <source>The network was trained elsewhere. If that was on these rows, their scores are too good.</source>
      <translation>该网络是在别处训练的。如果用的正是这些行，得分会偏高。</translation>
    </message>
    <message>
      <source>The network's classes are taken to be, in order: {names}.</source>
      <translation>网络的类别依次视为：{names}。</translation>
    </message>
    <message>
      <source>The network's inputs are taken to be, in order: {names}.</source>
      <translation>网络的输入依次视为：{names}。</translation>
    </message>
    <message>
      <source>The network, from Input down to Output</source>
      <translation>网络结构，自上而下从输入到输出</translation>
    </message>
    <message>
      <source>The numbers stopped being finite at step {step:,}, first in {node}.</source>
      <translation>第 {step:,} 步出现了无穷大或 NaN，最早出现在“{node}”。</translation>
    </message>
    <message>
      <source>The numbers stopped being finite at step {step:,}, first in {node}. The weights are back at step {safe:,}. Try a lower learning rate, smaller first weights or clipping.</source>
      <translation>第 {step:,} 步出现了非有限值，最早出现在 {node}。权重已回退到第 {safe:,} 步。请尝试降低学习率、减小初始权重或使用梯度裁剪。</translation>
    </message>
    <message>
      <source>The numbers that training adjusts.</source>
      <translation>训练所调整的数值。</translation>
    </message>
    <message>
      <source>The option '{option}' is for tables, and {name} is not a table file.</source>
      <translation>选项“{option}”只适用于表格，而 {name} 不是表格文件。</translation>
    </message>
    <message>
      <source>The pictures are read as {shape}.</source>
      <translation>图片按 {shape} 读取。</translation>
    </message>
    <message>
      <source>The pixels share the error equally.</source>
      <translation>误差由各像素均分。</translation>
    </message>
    <message>
      <source>The precision, averaged over every recall. Guessing gives the class's share of the rows.</source>
      <translation>精确率在所有召回率上的平均值。随机猜测等于该类别的样本占比。</translation>
    </message>
    <message>
      <source>The predicted class</source>
      <translation>预测的类别</translation>
    </message>
    <message>
      <source>The project has changed.</source>
      <translation>项目已修改。</translation>
    </message>
    <message>
      <source>The project is open without its weights and comparisons. {reason}</source>
      <translation>项目已打开，但没有其权重和比较结果。{reason}</translation>
    </message>
    <message>
      <source>The race</source>
      <translation>搜索进程</translation>
    </message>
    <message>
      <source>The recording was stopped, since what it showed has changed.</source>
      <translation>所录制的内容已改变，录制已停止。</translation>
    </message>
    <message>
      <source>The rows are being prepared again.</source>
      <translation>正在重新准备数据。</translation>
    </message>
    <message>
      <source>The rows are in the order of {name} but are split at random, so the model is scored between rows that it has seen. To score it on the future, split by time.</source>
      <translation>各行按 {name} 排序，却是随机划分的，因此评分所用的行夹在模型见过的行之间。要评估对未来的预测，请按时间划分。</translation>
    </message>
    <message>
      <source>The rows are in the order of {name}, so the latest are held back and the scores are those of a forecast. If time does not matter, split at random.</source>
      <translation>各行按 {name} 排序，因此留出最新的行，得分反映的是对未来的预测。如果时间无关紧要，请改为随机划分。</translation>
    </message>
    <message>
      <source>The rows at that point</source>
      <translation>该点处的行</translation>
    </message>
    <message>
      <source>The rows differ in length.</source>
      <translation>各行的长度不同。</translation>
    </message>
    <message>
      <source>The rows have changed since that run. Start the sweep again.</source>
      <translation>那次运行之后数据行已经改变。请重新开始扫描。</translation>
    </message>
    <message>
      <source>The rows were given in Python, and are not kept. Give them again: with Find the data, --data, or data= in Python.</source>
      <translation>这些行是在 Python 中提供的，没有被保存。请重新提供：使用“查找数据”、--data，或 Python 中的 data=。</translation>
    </message>
    <message>
      <source>The run failed. {reason}</source>
      <translation>运行失败。{reason}</translation>
    </message>
    <message>
      <source>The run's weights were not kept.</source>
      <translation>这次运行的权重没有保留。</translation>
    </message>
    <message>
      <source>The runs in {folder} could not be changed: {reason}.</source>
      <translation>无法修改 {folder} 中的运行记录：{reason}。</translation>
    </message>
    <message>
      <source>The runs that you have trained before.</source>
      <translation>你以前训练过的运行。</translation>
    </message>
    <message>
      <source>The same as the others</source>
      <translation>与其他候选模型相同</translation>
    </message>
    <message>
      <source>The same budget spent on three narrow layers.</source>
      <translation>把同样的预算用在三个窄层上。</translation>
    </message>
    <message>
      <source>The same parameters in half the layers.</source>
      <translation>参数量不变，层数减半。</translation>
    </message>
    <message>
      <source>The scheduler at {address} could not be reached: {reason}</source>
      <translation>无法连接 {address} 上的调度器：{reason}</translation>
    </message>
    <message>
      <source>The scheduler at {address} has gone.</source>
      <translation>位于 {address} 的调度器已断开。</translation>
    </message>
    <message>
      <source>The scheduler at {address} needs workers, each with MLP Playground installed.</source>
      <translation>{address} 上的调度器需要工作节点，且每个节点都要安装 MLP Playground。</translation>
    </message>
    <message>
      <source>The score on many new rows is 95% sure to lie in this range.</source>
      <translation>有 95% 的把握，在大量新样本上的得分落在此范围内。</translation>
    </message>
    <message>
      <source>The score to lead with. Training does not change.</source>
      <translation>首先显示的得分。不影响训练。</translation>
    </message>
    <message>
      <source>The share of each class that is found, averaged, so a rare class counts as much as any.</source>
      <translation>各类别被找出的比例的平均值，少数类与其他类别同等重要。</translation>
    </message>
    <message>
      <source>The share of points with the wrong class, or far above the curve.</source>
      <translation>类别错误或远高于曲线的点所占的比例。</translation>
    </message>
    <message>
      <source>The share of rows that are right.</source>
      <translation>预测正确的样本所占的比例。</translation>
    </message>
    <message>
      <source>The share of the variance that is explained. Guessing the mean gives 0.</source>
      <translation>被解释的方差比例。总猜均值时为 0。</translation>
    </message>
    <message>
      <source>The share of true values that an interval should hold. Predict adds it too.</source>
      <translation>区间应包含的真实值比例。预测时也会附上该区间。</translation>
    </message>
    <message>
      <source>The share of values set to 0 in training.</source>
      <translation>训练时被置为 0 的值所占的比例。</translation>
    </message>
    <message>
      <source>The share of wrong answers.</source>
      <translation>答错的比例。</translation>
    </message>
    <message>
      <source>The sheet of the workbook that is read.</source>
      <translation>要读取工作簿中的哪个工作表。</translation>
    </message>
    <message>
      <source>The side of a filter, in pixels.</source>
      <translation>卷积核的边长，以像素计。</translation>
    </message>
    <message>
      <source>The side of a window, in pixels.</source>
      <translation>窗口的边长，以像素计。</translation>
    </message>
    <message>
      <source>The side of the picture round a digit.</source>
      <translation>数字所在图片的边长。</translation>
    </message>
    <message>
      <source>The standard deviation for Normal, or the value for Constant.</source>
      <translation>“正态分布”的标准差，或“常数”的取值。</translation>
    </message>
    <message>
      <source>The standard deviation of each hidden layer's values.</source>
      <translation>各隐藏层激活值的标准差。</translation>
    </message>
    <message>
      <source>The standard deviation of the scatter.</source>
      <translation>随机扰动的标准差。</translation>
    </message>
    <message>
      <source>The steps go the right way, but are too short to arrive in any reasonable time.</source>
      <translation>更新的方向正确，但步长太小，收敛过慢。</translation>
    </message>
    <message>
      <source>The table starts at line {line}; what is above it was left out.</source>
      <translation>表格从第 {line} 行开始，之前的内容已略去。</translation>
    </message>
    <message>
      <source>The target could be {first} or {last}. {name} was taken; change it if that is wrong.</source>
      <translation>目标可能是 {first} 或 {last}。现选用 {name}；如果不对，请更改。</translation>
    </message>
    <message>
      <source>The target that is plotted.</source>
      <translation>图中显示的目标。</translation>
    </message>
    <message>
      <source>The task: teach this network to tell the blue spiral from the orange one. Press Train, and watch Prediction.</source>
      <translation>任务：教会这个网络区分蓝色和橙色的两条螺旋。点击“训练”，然后观察“预测”图。</translation>
    </message>
    <message>
      <source>The text is not Unicode. It was read as {encoding}, which gives '{text}'. Choose the encoding if that is garbled.</source>
      <translation>文本不是 Unicode。现按 {encoding} 读取，得到“{text}”。如果是乱码，请选择编码。</translation>
    </message>
    <message>
      <source>The threshold has yet to be chosen for these weights, which needs their data.</source>
      <translation>尚未为这些权重选定阈值，选定阈值需要它们的数据。</translation>
    </message>
    <message>
      <source>The unit's arithmetic</source>
      <translation>神经元的计算过程</translation>
    </message>
    <message>
      <source>The units of a layer are identical</source>
      <translation>同一层的神经元完全相同</translation>
    </message>
    <message>
      <source>The usual first network for 28×28 pictures.</source>
      <translation>处理 28×28 图片的经典入门网络。</translation>
    </message>
    <message>
      <source>The validation loss is rising</source>
      <translation>验证损失在上升</translation>
    </message>
    <message>
      <source>The validation row to give to the network.</source>
      <translation>送入网络的那一行验证数据。</translation>
    </message>
    <message>
      <source>The validation score allows for its being chosen among {count} designs.</source>
      <translation>验证得分已扣除从 {count} 个设计中挑选所带来的乐观偏差。</translation>
    </message>
    <message>
      <source>The values go from layer to layer, as in training.</source>
      <translation>数值像训练时一样逐层向前传。</translation>
    </message>
    <message>
      <source>The values pass untouched.</source>
      <translation>各值原样通过。</translation>
    </message>
    <message>
      <source>The values that each layer gives. Healthy ones are spread out, neither all 0 nor huge.</source>
      <translation>各层输出的值。健康的分布较为分散，既不全为 0，也不过大。</translation>
    </message>
    <message>
      <source>The values to try, with commas between them.</source>
      <translation>要尝试的值，用逗号分隔。</translation>
    </message>
    <message>
      <source>The weighted sum itself, for predicting numbers.</source>
      <translation>直接输出加权和，用于预测数值。</translation>
    </message>
    <message>
      <source>The weights do not fit the design: see {array}.</source>
      <translation>权重与网络结构不匹配：见 {array}。</translation>
    </message>
    <message>
      <source>The weights of {name} were given up to save memory.</source>
      <translation>为节省内存，已放弃 {name} 的权重。</translation>
    </message>
    <message>
      <source>The weights take {size}, more than an ONNX file holds. Export to PyTorch instead.</source>
      <translation>权重占 {size}，超出了 ONNX 文件的容量。请改为导出到 PyTorch。</translation>
    </message>
    <message>
      <source>The whole screen</source>
      <translation>整个界面</translation>
    </message>
    <message>
      <source>The widths cannot be scaled together: an Add would get unequal inputs.</source>
      <translation>无法统一缩放各层宽度：“相加”节点的输入会不一致。</translation>
    </message>
    <message>
      <source>The work ended early, perhaps for lack of memory.</source>
      <translation>任务提前结束，可能是内存不足。</translation>
    </message>
    <message>
      <source>The worst mistakes first</source>
      <translation>错得最严重的排在前面</translation>
    </message>
    <message>
      <source>The {level:.0%} interval of {name} is typically {width} wide.</source>
      <translation>{name} 的 {level:.0%} 区间通常宽 {width}。</translation>
    </message>
    <message>
      <source>The {score} is {train} on training rows and {validation} on validation rows.</source>
      <translation>{score} 在训练集上为 {train}，在验证集上为 {validation}。</translation>
    </message>
    <message>
      <source>There are no weights to export. {reason}</source>
      <translation>没有可导出的权重。{reason}</translation>
    </message>
    <message>
      <source>There are no {split} rows. Give that split a share.</source>
      <translation>{split}中没有数据。请为它分配一定比例。</translation>
    </message>
    <message>
      <source>There are too few rows to check it on.</source>
      <translation>样本太少，无法检验。</translation>
    </message>
    <message>
      <source>There are too few rows to tell whether its probabilities are true.</source>
      <translation>样本太少，无法判断它的概率是否可信。</translation>
    </message>
    <message>
      <source>There are too few validation rows to tell.</source>
      <translation>验证样本太少，无法判断。</translation>
    </message>
    <message>
      <source>There are two columns called '{name}'. Rename one.</source>
      <translation>有两列都叫“{name}”。请重命名其中一列。</translation>
    </message>
    <message>
      <source>There are {weights} class weights for {classes} classes.</source>
      <translation>有 {classes} 个类别，却给了 {weights} 个类别权重。</translation>
    </message>
    <message>
      <source>There is no Dense layer whose width could be varied.</source>
      <translation>没有可改变宽度的全连接层。</translation>
    </message>
    <message>
      <source>There is no class called '{label}'. The classes are: {labels}.</source>
      <translation>没有名为“{label}”的类别。类别有：{labels}。</translation>
    </message>
    <message>
      <source>There is no code yet. {reason}</source>
      <translation>暂时没有代码。{reason}</translation>
    </message>
    <message>
      <source>There is no column called '{name}'. The columns include: {names}.</source>
      <translation>没有名为“{name}”的列。现有的列包括：{names}。</translation>
    </message>
    <message>
      <source>There is no display to open the window on. See --help for the commands.</source>
      <translation>没有可用于打开窗口的显示器。可用 --help 查看命令。</translation>
    </message>
    <message>
      <source>There is no header, so the columns are column_1, column_2, …</source>
      <translation>没有表头，因此各列命名为 column_1、column_2……</translation>
    </message>
    <message>
      <source>There is no hidden layer to widen or narrow.</source>
      <translation>没有可以加宽或收窄的隐藏层。</translation>
    </message>
    <message>
      <source>There is no node called {name}.</source>
      <translation>没有名为 {name} 的节点。</translation>
    </message>
    <message>
      <source>There is no run to record yet. Press Train first.</source>
      <translation>还没有可录制的训练过程。请先点击“训练”。</translation>
    </message>
    <message>
      <source>There is no setting called {name} here.</source>
      <translation>这里没有名为 {name} 的设置。</translation>
    </message>
    <message>
      <source>There is no such row. The data has {count:,}.</source>
      <translation>没有这一行。数据共有 {count:,} 行。</translation>
    </message>
    <message>
      <source>There is no template called {name}. There are: {names}.</source>
      <translation>没有名为 {name} 的模板。现有模板：{names}。</translation>
    </message>
    <message>
      <source>There is no verdict until every run has caught up with the others.</source>
      <translation>要等每次运行都赶上其他运行，才能给出结论。</translation>
    </message>
    <message>
      <source>There is no {name}. There are: {choices}.</source>
      <translation>没有 {name}。可选的有：{choices}。</translation>
    </message>
    <message>
      <source>There is not enough memory for that.</source>
      <translation>内存不足，无法完成此操作。</translation>
    </message>
    <message>
      <source>There is not enough memory to train this network.</source>
      <translation>内存不足，无法训练这个网络。</translation>
    </message>
    <message>
      <source>These losses differ in kind, so they cannot share an axis.</source>
      <translation>这些损失的种类不同，不能共用一个坐标轴。</translation>
    </message>
    <message>
      <source>These pictures would need {size} of memory. Choose a smaller image size.</source>
      <translation>这些图片需要 {size} 内存。请选择更小的图像尺寸。</translation>
    </message>
    <message>
      <source>These weights have not been scored, as there is no data.</source>
      <translation>没有数据，这些权重尚未评分。</translation>
    </message>
    <message>
      <source>These were not scored on the same rows, so they are not ranked</source>
      <translation>它们不是在同一批数据行上评分的，因此不排名</translation>
    </message>
    <message>
      <source>They can now be read as they are.</source>
      <translation>现在可以直接采信。</translation>
    </message>
    <message>
      <source>This bundle lacks it. Install MLP Playground with Python to add it.</source>
      <translation>此免安装版不含它。如需添加，请用 Python 安装 MLP Playground。</translation>
    </message>
    <message>
      <source>This class is set against all the others.</source>
      <translation>把这个类别与其余所有类别对比。</translation>
    </message>
    <message>
      <source>This data needs {size} of memory, and this computer has {free} free. Use a part of it, or close other programs.</source>
      <translation>这份数据需要 {size} 内存，而这台电脑只有 {free} 可用。请只使用其中一部分，或关闭其他程序。</translation>
    </message>
    <message>
      <source>This describes the model, and not what causes what.</source>
      <translation>这里描述的是模型，不是因果关系。</translation>
    </message>
    <message>
      <source>This edit ends the blend, and leaves one design. Undo brings it back.</source>
      <translation>此修改结束了融合，只留下一个设计。撤销即可恢复。</translation>
    </message>
    <message>
      <source>This file</source>
      <translation>此文件</translation>
    </message>
    <message>
      <source>This file was exported from here, so open the model's .npz file instead.</source>
      <translation>此文件是从本程序导出的，请改为打开模型的 .npz 文件。</translation>
    </message>
    <message>
      <source>This is the network. − and + change a layer's number of units, and + on a wire adds a layer. How small can it be and still learn?</source>
      <translation>这就是网络。− 和 + 改变一层的神经元个数，连线上的 + 可以添加一层。网络最小到什么程度还能学会？</translation>
    </message>
    <message>
      <source>This model has no intervals.</source>
      <translation>此模型没有区间。</translation>
    </message>
    <message>
      <source>This model has no intervals. They are measured on validation rows, so train it with some, or open it with its data and export it again.</source>
      <translation>此模型没有区间。区间要在验证集上测量，请带验证集训练，或连同数据打开后重新导出。</translation>
    </message>
    <message>
      <source>This model predicts a quantity, so it has no probabilities.</source>
      <translation>这个模型预测的是数值，因此没有概率。</translation>
    </message>
    <message>
      <source>This model predicts {names}. Make that the target.</source>
      <translation>这个模型预测的是 {names}。请把它设为目标。</translation>
    </message>
    <message>
      <source>This model reads a table, so it needs rows × columns.</source>
      <translation>这个模型读取表格，因此需要 行 × 列 的数据。</translation>
    </message>
    <message>
      <source>This model was not trained on pictures.</source>
      <translation>这个模型不是用图片训练的。</translation>
    </message>
    <message>
      <source>This model was trained on another kind of data.</source>
      <translation>这个模型是用另一类数据训练的。</translation>
    </message>
    <message>
      <source>This network has no hidden layer to change. Make it deeper first.</source>
      <translation>这个网络没有可修改的隐藏层。请先加深。</translation>
    </message>
    <message>
      <source>This network's last layer rules out the task {task}.</source>
      <translation>该网络的最后一层不适用于任务 {task}。</translation>
    </message>
    <message>
      <source>This network, its preprocessing and its training, for PyTorch.</source>
      <translation>此网络及其预处理和训练过程的 PyTorch 代码。</translation>
    </message>
    <message>
      <source>This plot has nothing to save yet.</source>
      <translation>这张图还没有可保存的内容。</translation>
    </message>
    <message>
      <source>This project's data is at {path}. Open it? Your computer may sign in to that server.</source>
      <translation>此项目的数据位于 {path}。要打开吗？你的电脑可能会登录该服务器。</translation>
    </message>
    <message>
      <source>This run did not come out as the lesson expects. Trust its numbers over the text.</source>
      <translation>这次运行的结果与课程的预期不同。请以数字为准，而不是文字。</translation>
    </message>
    <message>
      <source>This run's weights were given up to save memory. The stored runs on the Compare screen may still have them.</source>
      <translation>为节省内存，这次运行的权重已被释放。“比较”页中已存的运行可能还保留着它们。</translation>
    </message>
    <message>
      <source>This screen has nothing to save yet.</source>
      <translation>此界面还没有可保存的内容。</translation>
    </message>
    <message>
      <source>This step needs {name}, which has not been downloaded, so the pictures are not of it. Go on without it, or get it first with: mlp-playground data {command}</source>
      <translation>这一步需要 {name}，但它尚未下载，所以图中显示的不是它的结果。可以跳过，或先用这条命令下载：mlp-playground data {command}</translation>
    </message>
    <message>
      <source>This unit has no weights of its own.</source>
      <translation>这个神经元没有自己的权重。</translation>
    </message>
    <message>
      <source>This was not stored.</source>
      <translation>没有存储这项内容。</translation>
    </message>
    <message>
      <source>This works on a single network, and the model averages {count}.</source>
      <translation>此功能只适用于单个网络，而该模型是 {count} 个网络的平均。</translation>
    </message>
    <message>
      <source>Threads</source>
      <translation>线程数</translation>
    </message>
    <message>
      <source>Three layers that can only draw a straight line.</source>
      <translation>虽有三层，却只能画出直线。</translation>
    </message>
    <message>
      <source>Three small layers that untangle two arms.</source>
      <translation>用三个小层分开两条旋臂。</translation>
    </message>
    <message>
      <source>Threshold</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>Tiles: {what}</source>
      <translation>小图：{what}</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>To</source>
      <translation>操作</translation>
    </message>
    <message>
      <source>To be scored, the rows need their true values, in: {names}.</source>
      <translation>要评分，样本须带有真实值，所在列为：{names}。</translation>
    </message>
    <message>
      <source>To export a rival, choose its Open in Build first.</source>
      <translation>要导出某个候选模型，请先点它的“在搭建中打开”。</translation>
    </message>
    <message>
      <source>To repeat nodes, select a part with one way in and one way out.</source>
      <translation>要重复节点，请选择只有一个入口和一个出口的部分。</translation>
    </message>
    <message>
      <source>To see scores, find the data in the Data panel. Predict works without it.</source>
      <translation>要查看得分，请在“数据”面板中查找数据。没有数据也可以预测。</translation>
    </message>
    <message>
      <source>To try: {fix}</source>
      <translation>可以尝试：{fix}</translation>
    </message>
    <message>
      <source>Too large for memory</source>
      <translation>超出内存</translation>
    </message>
    <message>
      <source>Tools</source>
      <translation>工具</translation>
    </message>
    <message>
      <source>Totals and footnotes left out: {count:,} (line {lines}).</source>
      <translation>已略去 {count:,} 行合计和脚注（第 {lines} 行）。</translation>
    </message>
    <message>
      <source>Tour</source>
      <translation>导览</translation>
    </message>
    <message>
      <source>Train</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Train for {epochs:,} epochs</source>
      <translation>训练 {epochs:,} 轮</translation>
    </message>
    <message>
      <source>Train for {epochs:,} epochs, without stopping early</source>
      <translation>训练 {epochs:,} 轮，不使用早停</translation>
    </message>
    <message>
      <source>Train more</source>
      <translation>继续训练</translation>
    </message>
    <message>
      <source>Train on your own table, workbook, .npz or IDX file.</source>
      <translation>用你自己的表格、工作簿、.npz 或 IDX 文件训练。</translation>
    </message>
    <message>
      <source>Train once for each value and seed.</source>
      <translation>对每个值和每个随机种子各训练一次。</translation>
    </message>
    <message>
      <source>Train or pause</source>
      <translation>训练或暂停</translation>
    </message>
    <message>
      <source>Train the network, or open a model, to predict.</source>
      <translation>请先训练网络或打开模型，再做预测。</translation>
    </message>
    <message>
      <source>Trained afresh with these settings it fits, so press Reset first.</source>
      <translation>用当前设置从头训练就能拟合，请先点击“重置”。</translation>
    </message>
    <message>
      <source>Trained elsewhere. Choose data of this shape, and the weights are kept.</source>
      <translation>在别处训练。选择此形状的数据即可保留权重。</translation>
    </message>
    <message>
      <source>Training</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Training R²</source>
      <translation>训练 R²</translation>
    </message>
    <message>
      <source>Training accuracy</source>
      <translation>训练准确率</translation>
    </message>
    <message>
      <source>Training diverged</source>
      <translation>训练发散</translation>
    </message>
    <message>
      <source>Training diverged, and went back to the last sound weights.</source>
      <translation>训练已发散，已退回到最后一组正常的权重。</translation>
    </message>
    <message>
      <source>Training diverged, so these weights predict nothing.</source>
      <translation>训练已发散，这些权重无法预测。</translation>
    </message>
    <message>
      <source>Training diverged, so these weights predict nothing. Lower the learning rate, reset and train again.</source>
      <translation>训练已发散，这些权重无法预测。请降低学习率，重置后重新训练。</translation>
    </message>
    <message>
      <source>Training loss</source>
      <translation>训练损失</translation>
    </message>
    <message>
      <source>Training loss as plotted</source>
      <translation>曲线上的训练损失</translation>
    </message>
    <message>
      <source>Training ran to its end.</source>
      <translation>训练已完整结束。</translation>
    </message>
    <message>
      <source>Training rows</source>
      <translation>训练集</translation>
    </message>
    <message>
      <source>Training rows at each layer's output. A layer of more than two units is projected onto two directions in which the rows, or their classes, differ most.</source>
      <translation>训练样本在各层的输出。神经元多于两个的层，会投影到样本或类别差异最大的两个方向上。</translation>
    </message>
    <message>
      <source>Training score minus validation score</source>
      <translation>训练得分减验证得分</translation>
    </message>
    <message>
      <source>Training stopped early, when the validation loss no longer fell.</source>
      <translation>验证损失不再下降，训练已早停。</translation>
    </message>
    <message>
      <source>Training this needs about {total}: {weights} of weights, {optimiser} for gradients and the optimiser, {activations} of activations and {copies} of working copies. This computer has {free} free. Use narrower layers or smaller batches.</source>
      <translation>训练约需 {total} 内存：权重 {weights}，梯度和优化器 {optimiser}，激活值 {activations}，工作副本 {copies}。本机可用内存为 {free}。请收窄各层或减小批大小。</translation>
    </message>
    <message>
      <source>Training was stopped before its end.</source>
      <translation>训练在结束前被停止。</translation>
    </message>
    <message>
      <source>Training without…</source>
      <translation>正在排除后训练…</translation>
    </message>
    <message>
      <source>Training {file} again</source>
      <translation>正在重新训练 {file}</translation>
    </message>
    <message>
      <source>Training {score}</source>
      <translation>{score}（训练集）</translation>
    </message>
    <message>
      <source>Training. The results appear here when it pauses or ends.</source>
      <translation>正在训练。暂停或结束后，结果会显示在这里。</translation>
    </message>
    <message>
      <source>Trains that many networks, each validated on its own part of the rows, and averages their answers. 1 is one plain network.</source>
      <translation>训练这么多个网络，每个用各自的一部分行做验证，再对它们的答案取平均。1 表示单个普通网络。</translation>
    </message>
    <message>
      <source>Trials of {epochs:,} epochs, median of {seeds} seeds:</source>
      <translation>各试验 {epochs:,} 轮，取 {seeds} 个种子的中位数：</translation>
    </message>
    <message>
      <source>Tries varied designs beside the open one, on the same folds, and keeps the best or a blend.</source>
      <translation>在相同的各折上尝试当前设计和多种其他设计，保留最好的一个或它们的融合。</translation>
    </message>
    <message>
      <source>True</source>
      <translation>真实</translation>
    </message>
    <message>
      <source>True class</source>
      <translation>真实类别</translation>
    </message>
    <message>
      <source>True minus predicted. A pattern means a missed effect. Click a point to list it.</source>
      <translation>真实值减去预测值。出现规律说明漏掉了某种效应。单击一个点可列出该行。</translation>
    </message>
    <message>
      <source>True {true}, predicted {said}</source>
      <translation>真实为 {true}，预测为 {said}</translation>
    </message>
    <message>
      <source>True {true}, predicted {said}. Rows: {count:,}</source>
      <translation>真实为 {true}，预测为 {said}：{count:,} 行</translation>
    </message>
    <message>
      <source>Try a row</source>
      <translation>试一行</translation>
    </message>
    <message>
      <source>Try a row…</source>
      <translation>试一行…</translation>
    </message>
    <message>
      <source>Try it</source>
      <translation>试一试</translation>
    </message>
    <message>
      <source>Try many designs, and keep the best.</source>
      <translation>尝试多种设计，保留最好的。</translation>
    </message>
    <message>
      <source>Try many values of one or two settings.</source>
      <translation>为一两项设置尝试多个取值。</translation>
    </message>
    <message>
      <source>Try other designs beside this one.</source>
      <translation>在当前设计之外尝试其他设计。</translation>
    </message>
    <message>
      <source>Try the fixes</source>
      <translation>试验各项修改</translation>
    </message>
    <message>
      <source>Trying the fixes: {done} of {count} runs.</source>
      <translation>正在试验各项修改：已完成 {done} / {count}。</translation>
    </message>
    <message>
      <source>Turn early stopping off</source>
      <translation>关闭早停</translation>
    </message>
    <message>
      <source>Turn off weight decay and penalties</source>
      <translation>关闭权重衰减和惩罚项</translation>
    </message>
    <message>
      <source>Turns</source>
      <translation>圈数</translation>
    </message>
    <message>
      <source>Turns the last sums into a prediction.</source>
      <translation>把最后的加权和变成预测。</translation>
    </message>
    <message>
      <source>Twice the hidden layers.</source>
      <translation>隐藏层数加倍。</translation>
    </message>
    <message>
      <source>Twice the units in every layer.</source>
      <translation>每层的神经元数加倍。</translation>
    </message>
    <message>
      <source>Two arms wound round each other. A deep network follows them sooner.</source>
      <translation>两条互相缠绕的旋臂。深层网络学得更快。</translation>
    </message>
    <message>
      <source>Two clusters that a straight line separates.</source>
      <translation>用一条直线就能分开的两团点。</translation>
    </message>
    <message>
      <source>Two crescents hooked into each other.</source>
      <translation>两个相互勾连的月牙。</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Type a number, or drag the line in the plot.</source>
      <translation>输入数字，或拖动图中的竖线。</translation>
    </message>
    <message>
      <source>Type a row's id or its line, and press Enter.</source>
      <translation>输入一行的编号或它在文件中的行号，然后按回车键。</translation>
    </message>
    <message>
      <source>Type a width</source>
      <translation>输入宽度</translation>
    </message>
    <message>
      <source>Type here to rename it.</source>
      <translation>在此输入即可重命名。</translation>
    </message>
    <message>
      <source>Type in a row, and see its answer and the reasons for it.</source>
      <translation>输入一行，查看它的结果及原因。</translation>
    </message>
    <message>
      <source>Type the values to try, with commas between them.</source>
      <translation>请输入要尝试的值，用逗号分隔。</translation>
    </message>
    <message>
      <source>Under a hundredth of the weights, and better.</source>
      <translation>权重不到百分之一，效果却更好。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo my edits</source>
      <translation>撤销我的修改</translation>
    </message>
    <message>
      <source>Uniform with variance 2 / (in + out).</source>
      <translation>方差为 2 / (输入数 + 输出数) 的均匀分布。</translation>
    </message>
    <message>
      <source>Uniform with variance 2 / in.</source>
      <translation>方差为 2 / 输入数的均匀分布。</translation>
    </message>
    <message>
      <source>Unit</source>
      <translation>神经元</translation>
    </message>
    <message>
      <source>Unit {unit}: {value}</source>
      <translation>神经元 {unit}：{value}</translation>
    </message>
    <message>
      <source>Units</source>
      <translation>神经元数</translation>
    </message>
    <message>
      <source>Units and updates</source>
      <translation>神经元与更新</translation>
    </message>
    <message>
      <source>Units are dead</source>
      <translation>出现死神经元</translation>
    </message>
    <message>
      <source>Units are saturated</source>
      <translation>神经元饱和</translation>
    </message>
    <message>
      <source>Units that start alike get the same gradient, so they never come to differ.</source>
      <translation>初始权重相同的神经元得到相同的梯度，所以始终保持相同。</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>未命名</translation>
    </message>
    <message>
      <source>Up to four rivals, trained as you watch.</source>
      <translation>最多四个候选模型，边训练边观察。</translation>
    </message>
    <message>
      <source>Up to {epochs} epochs each.</source>
      <translation>每次最多 {epochs} 轮。</translation>
    </message>
    <message>
      <source>Update</source>
      <translation>更新</translation>
    </message>
    <message>
      <source>Update ÷ weight</source>
      <translation>更新量 ÷ 权重</translation>
    </message>
    <message>
      <source>Use</source>
      <translation>使用</translation>
    </message>
    <message>
      <source>Use Concat</source>
      <translation>改用拼接</translation>
    </message>
    <message>
      <source>Use MSE</source>
      <translation>改用 MSE</translation>
    </message>
    <message>
      <source>Use a linear output</source>
      <translation>改用线性输出</translation>
    </message>
    <message>
      <source>Use a sigmoid</source>
      <translation>改用 Sigmoid</translation>
    </message>
    <message>
      <source>Use a smooth output</source>
      <translation>改用平滑的输出函数</translation>
    </message>
    <message>
      <source>Use an output with a slope</source>
      <translation>改用导数非零的输出函数</translation>
    </message>
    <message>
      <source>Use automatic first weights</source>
      <translation>使用自动初始化</translation>
    </message>
    <message>
      <source>Use balanced weights</source>
      <translation>使用平衡权重</translation>
    </message>
    <message>
      <source>Use batches of 32</source>
      <translation>将批大小设为 32</translation>
    </message>
    <message>
      <source>Use the suggested network</source>
      <translation>使用推荐的网络</translation>
    </message>
    <message>
      <source>Use {activation}</source>
      <translation>改用 {activation}</translation>
    </message>
    <message>
      <source>Validation</source>
      <translation>验证集</translation>
    </message>
    <message>
      <source>Validation R²</source>
      <translation>验证 R²</translation>
    </message>
    <message>
      <source>Validation accuracy</source>
      <translation>验证准确率</translation>
    </message>
    <message>
      <source>Validation log loss</source>
      <translation>验证对数损失</translation>
    </message>
    <message>
      <source>Validation loss</source>
      <translation>验证损失</translation>
    </message>
    <message>
      <source>Validation rows</source>
      <translation>验证集</translation>
    </message>
    <message>
      <source>Validation share</source>
      <translation>验证集比例</translation>
    </message>
    <message>
      <source>Validation {score}</source>
      <translation>{score}（验证集）</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>取值</translation>
    </message>
    <message>
      <source>Values go to the activation as they are.</source>
      <translation>各值原样送入激活函数。</translation>
    </message>
    <message>
      <source>Vary</source>
      <translation>扫描</translation>
    </message>
    <message>
      <source>Vary a setting</source>
      <translation>扫描设置</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>结论</translation>
    </message>
    <message>
      <source>View</source>
      <translation>视图</translation>
    </message>
    <message>
      <source>W ← W − η ∂L/∂W, tried for this example alone and not kept. Wires show the changes.</source>
      <translation>W ← W − η ∂L/∂W，只对这个样本试算，不会保留。连线表示变化量。</translation>
    </message>
    <message>
      <source>Waiting to try {file} again</source>
      <translation>正在等待重新下载 {file}</translation>
    </message>
    <message>
      <source>Warm-up</source>
      <translation>预热</translation>
    </message>
    <message>
      <source>Warm-up and cosine multiplied together.</source>
      <translation>预热与余弦退火相乘。</translation>
    </message>
    <message>
      <source>Warm-up epochs</source>
      <translation>预热轮次</translation>
    </message>
    <message>
      <source>Warm-up, cosine</source>
      <translation>预热加余弦</translation>
    </message>
    <message>
      <source>Watch it side by side.</source>
      <translation>并排观察它。</translation>
    </message>
    <message>
      <source>Weight decay</source>
      <translation>权重衰减</translation>
    </message>
    <message>
      <source>Weights</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>Weights of epoch</source>
      <translation>权重所在轮次</translation>
    </message>
    <message>
      <source>What becomes of a row whose target is far beyond all the others.</source>
      <translation>目标值远远偏离其他值的行如何处理。</translation>
    </message>
    <message>
      <source>What do its answers depend on?</source>
      <translation>它的结果取决于什么？</translation>
    </message>
    <message>
      <source>What each step multiplies by.</source>
      <translation>每次降低时乘以的数。</translation>
    </message>
    <message>
      <source>What is kept of each window.</source>
      <translation>每个窗口保留什么。</translation>
    </message>
    <message>
      <source>What is meant to curb overfitting holds it back: with less, and more epochs, it fits.</source>
      <translation>正则化过强，妨碍了学习：减弱正则化并增加轮次后就能拟合。</translation>
    </message>
    <message>
      <source>What is meant to curb overfitting holds it back: with less, it fits.</source>
      <translation>正则化过强，妨碍了学习：减弱后就能拟合。</translation>
    </message>
    <message>
      <source>What is my network, and is it learning?</source>
      <translation>我的网络是什么样的？它在学习吗？</translation>
    </message>
    <message>
      <source>What it is used for.</source>
      <translation>这一列用来做什么。</translation>
    </message>
    <message>
      <source>What matters</source>
      <translation>哪些列重要</translation>
    </message>
    <message>
      <source>What should be done with an answer?</source>
      <translation>得到结果后该怎么做？</translation>
    </message>
    <message>
      <source>What the cells hold.</source>
      <translation>单元格里是什么内容。</translation>
    </message>
    <message>
      <source>What the histograms count.</source>
      <translation>直方图统计什么。</translation>
    </message>
    <message>
      <source>What the map of layers over time shows.</source>
      <translation>各层随时间变化的热图显示什么。</translation>
    </message>
    <message>
      <source>What the network says, beside the true answers.</source>
      <translation>网络的预测与真实答案的对照。</translation>
    </message>
    <message>
      <source>What the network says. With dropout on, a line spans several draws.</source>
      <translation>网络的预测。开启 Dropout 时，线段表示多次抽样的范围。</translation>
    </message>
    <message>
      <source>What to learn</source>
      <translation>学习什么</translation>
    </message>
    <message>
      <source>What to show of this rival's first seed.</source>
      <translation>显示这个候选模型第一个种子的哪种图。</translation>
    </message>
    <message>
      <source>What was left out, guessed or looks suspicious.</source>
      <translation>哪些内容被略去、靠推测或看起来可疑。</translation>
    </message>
    <message>
      <source>Wheel</source>
      <translation>滚轮</translation>
    </message>
    <message>
      <source>When every row counts alike, ignoring a rare class costs very little.</source>
      <translation>每个样本的权重相同时，忽略少数类的代价很小。</translation>
    </message>
    <message>
      <source>When to make up for the dropped values.</source>
      <translation>何时补偿被丢弃的值。</translation>
    </message>
    <message>
      <source>Where are the pictures to predict?</source>
      <translation>要预测的图片在哪里？</translation>
    </message>
    <message>
      <source>Where does it go wrong?</source>
      <translation>它在哪里出错？</translation>
    </message>
    <message>
      <source>Where it errs</source>
      <translation>在哪里出错</translation>
    </message>
    <message>
      <source>Where the activation is flat its slope is near 0, so little gradient passes.</source>
      <translation>激活函数平坦处的导数接近 0，几乎没有梯度能通过。</translation>
    </message>
    <message>
      <source>Where the data enters. It has no parameters and is not counted as a layer.</source>
      <translation>数据从这里进入。它没有参数，也不计入层数。</translation>
    </message>
    <message>
      <source>Whether each unit adds a learned constant, b.</source>
      <translation>每个神经元是否加上一个可学习的常数 b。</translation>
    </message>
    <message>
      <source>Whether the first row names the columns.</source>
      <translation>第一行是否为列名。</translation>
    </message>
    <message>
      <source>Whether the target is a class or a quantity.</source>
      <translation>目标是类别还是数值。</translation>
    </message>
    <message>
      <source>Whether they are fitted to the validation rows.</source>
      <translation>是否用验证集校准概率。</translation>
    </message>
    <message>
      <source>Whether to keep colours.</source>
      <translation>是否保留颜色。</translation>
    </message>
    <message>
      <source>Which is better, and am I sure?</source>
      <translation>哪个更好？有把握吗？</translation>
    </message>
    <message>
      <source>Which pixels say {name}</source>
      <translation>哪些像素指向 {name}</translation>
    </message>
    <message>
      <source>Which rows get the positive class: 0.3, recall=0.8, precision=0.9, top=0.1, or cost=5 if a miss costs 5 false alarms.</source>
      <translation>哪些样本判为正类：0.3、recall=0.8、precision=0.9、top=0.1，或 cost=5（一次漏报相当于 5 次误报）。</translation>
    </message>
    <message>
      <source>Which rows to flag</source>
      <translation>标记哪些样本</translation>
    </message>
    <message>
      <source>Whole network</source>
      <translation>整个网络</translation>
    </message>
    <message>
      <source>Why the row as you typed it?</source>
      <translation>你输入的这一行为何如此？</translation>
    </message>
    <message>
      <source>Why this row?</source>
      <translation>这一行为何如此？</translation>
    </message>
    <message>
      <source>Why {row}?</source>
      <translation>{row} 为何如此？</translation>
    </message>
    <message>
      <source>Wide</source>
      <translation>宽网络</translation>
    </message>
    <message>
      <source>Wide against deep</source>
      <translation>宽网络对深网络</translation>
    </message>
    <message>
      <source>Wide, 609 parameters</source>
      <translation>宽网络，609 个参数</translation>
    </message>
    <message>
      <source>Widen or narrow</source>
      <translation>加宽或收窄</translation>
    </message>
    <message>
      <source>Wider</source>
      <translation>更宽</translation>
    </message>
    <message>
      <source>Widest layer's spread over the narrowest's</source>
      <translation>各层标准差的最大值与最小值之比</translation>
    </message>
    <message>
      <source>Width</source>
      <translation>宽度</translation>
    </message>
    <message>
      <source>Window</source>
      <translation>窗口</translation>
    </message>
    <message>
      <source>Wine</source>
      <translation>葡萄酒</translation>
    </message>
    <message>
      <source>With BatchNorm and skips</source>
      <translation>加 BatchNorm 和残差连接</translation>
    </message>
    <message>
      <source>With BatchNorm and skips they learn.</source>
      <translation>加上 BatchNorm 和残差连接就能学会。</translation>
    </message>
    <message>
      <source>With a sigmoid output: the second class counts α, the first 1 − α.</source>
      <translation>输出为 Sigmoid 时：第二类的权重为 α，第一类为 1 − α。</translation>
    </message>
    <message>
      <source>With all weights at 0, a layer's units stay identical.</source>
      <translation>权重全为 0 时，同一层的神经元始终相同。</translation>
    </message>
    <message>
      <source>With dropout</source>
      <translation>使用 Dropout</translation>
    </message>
    <message>
      <source>With dropout or without</source>
      <translation>用不用 Dropout</translation>
    </message>
    <message>
      <source>With its first seed's weights.</source>
      <translation>带上它第一个种子的权重。</translation>
    </message>
    <message>
      <source>With one hidden layer it cannot be wider and have equal parameters.</source>
      <translation>只有一个隐藏层时，无法在参数量相同的前提下再加宽。</translation>
    </message>
    <message>
      <source>Without a bias, no weights can make this activation give 0.</source>
      <translation>没有偏置时，任何权重都无法让这个激活函数恒输出 0。</translation>
    </message>
    <message>
      <source>Without normalisation the signal blows up.</source>
      <translation>没有归一化，信号就会爆炸。</translation>
    </message>
    <message>
      <source>Worked out</source>
      <translation>算式</translation>
    </message>
    <message>
      <source>Working copies</source>
      <translation>工作副本</translation>
    </message>
    <message>
      <source>Worst segments</source>
      <translation>最差的分段</translation>
    </message>
    <message>
      <source>Write a CSV with a prediction and its three main reasons for each row of a file.</source>
      <translation>为文件的每一行写出预测及其三条主要理由，保存为 CSV。</translation>
    </message>
    <message>
      <source>Write a CSV with a prediction for each row of another file.</source>
      <translation>为另一个文件的每一行做出预测，并写入 CSV。</translation>
    </message>
    <message>
      <source>Write a type as COLUMN=TYPE, as in zip=category.</source>
      <translation>类型请写成 列名=类型，例如 zip=category。</translation>
    </message>
    <message>
      <source>Write all of this as one page, to print or to pass on.</source>
      <translation>把这些内容写成一个页面，以便打印或转交。</translation>
    </message>
    <message>
      <source>Writing predictions</source>
      <translation>正在写出预测结果</translation>
    </message>
    <message>
      <source>Wrote {rows:,} predictions to {file}. They come from {weights}.</source>
      <translation>已将 {rows:,} 条预测写入 {file}。所用的是{weights}。</translation>
    </message>
    <message>
      <source>XOR</source>
      <translation>异或</translation>
    </message>
    <message>
      <source>XOR as a cloud: opposite corners share a class.</source>
      <translation>点云形式的异或：对角的点属于同一类。</translation>
    </message>
    <message>
      <source>XOR, 2-4-1</source>
      <translation>异或，2-4-1</translation>
    </message>
    <message>
      <source>Xavier</source>
      <translation>Xavier</translation>
    </message>
    <message>
      <source>Xavier uniform</source>
      <translation>Xavier 均匀</translation>
    </message>
    <message>
      <source>You have solved this before.</source>
      <translation>你已经完成过这个挑战。</translation>
    </message>
    <message>
      <source>You took over, so the experiment has stopped.</source>
      <translation>你做了修改，实验已停止。</translation>
    </message>
    <message>
      <source>Your network against a linear model.</source>
      <translation>你的网络对线性模型。</translation>
    </message>
    <message>
      <source>Your network alone, from several seeds. Add rivals to it at any time.</source>
      <translation>只训练你的网络，但使用多个种子。可以随时添加候选模型。</translation>
    </message>
    <message>
      <source>Your network, with each of three activations.</source>
      <translation>你的网络，分别使用三种激活函数。</translation>
    </message>
    <message>
      <source>Your own work is put aside, and comes back when you close the lessons.</source>
      <translation>你自己的工作已暂时收起，关闭课程后就会恢复。</translation>
    </message>
    <message>
      <source>Your work cannot be saved automatically. {reason}</source>
      <translation>无法自动保存你的工作。{reason}</translation>
    </message>
    <message>
      <source>Zero start</source>
      <translation>全零初始化</translation>
    </message>
    <message>
      <source>Zeros</source>
      <translation>全零</translation>
    </message>
    <message>
      <source>Zeros around the image. 'same' is half the kernel, rounded down.</source>
      <translation>在图像四周补零。“等大”表示卷积核边长的一半，向下取整。</translation>
    </message>
    <message>
      <source>Zoom</source>
      <translation>缩放</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>a = 1 / (1 + exp(−z)), from 0 to 1. Its slope, a(1 − a), is at most 0.25.</source>
      <translation>a = 1 / (1 + exp(−z))，取值从 0 到 1。导数 a(1 − a) 最大为 0.25。</translation>
    </message>
    <message>
      <source>a = 1 where z ≥ 0, else 0. Its slope is 0, so no gradient passes.</source>
      <translation>z ≥ 0 时 a = 1，否则为 0。导数为 0，梯度无法通过。</translation>
    </message>
    <message>
      <source>a = log(1 + exp(z)), a smooth ReLU. Its slope is sigmoid(z).</source>
      <translation>a = log(1 + exp(z))，一种平滑的 ReLU。导数为 sigmoid(z)。</translation>
    </message>
    <message>
      <source>a = max(z, 0). Its slope is 1 where z &gt; 0, else 0.</source>
      <translation>a = max(z, 0)。z &gt; 0 时导数为 1，否则为 0。</translation>
    </message>
    <message>
      <source>a = max(z, 0.01 z). A little gradient always passes, so units cannot die.</source>
      <translation>a = max(z, 0.01 z)。总有少量梯度通过，不会出现死神经元。</translation>
    </message>
    <message>
      <source>a = sin(z), good at fine detail. Its slope is cos(z).</source>
      <translation>a = sin(z)，擅长表现细节。导数为 cos(z)。</translation>
    </message>
    <message>
      <source>a = tanh(z), from −1 to 1. Its slope is 1 − a².</source>
      <translation>a = tanh(z)，取值从 −1 到 1。导数为 1 − a²。</translation>
    </message>
    <message>
      <source>a = z (1 + erf(z / √2)) / 2, as in PyTorch. GELU is within 0.001 of it, and faster.</source>
      <translation>a = z (1 + erf(z / √2)) / 2，与 PyTorch 相同。GELU 与它相差不到 0.001，且更快。</translation>
    </message>
    <message>
      <source>a = z (1 + tanh(√(2/π) (z + 0.044715 z³))) / 2, a smooth ReLU.</source>
      <translation>a = z (1 + tanh(√(2/π) (z + 0.044715 z³))) / 2，一种平滑的 ReLU。</translation>
    </message>
    <message>
      <source>a = z where z &gt; 0, else exp(z) − 1. Its slope is min(a, 0) + 1.</source>
      <translation>z &gt; 0 时 a = z，否则为 exp(z) − 1。导数为 min(a, 0) + 1。</translation>
    </message>
    <message>
      <source>a = z · sigmoid(z), a smooth ReLU.</source>
      <translation>a = z · sigmoid(z)，一种平滑的 ReLU。</translation>
    </message>
    <message>
      <source>a = z. Without an activation, any number of layers draws a straight line.</source>
      <translation>a = z。没有激活函数，再多的层也只能画出直线。</translation>
    </message>
    <message>
      <source>a design has one Input and one Output, with those words as their ids</source>
      <translation>网络应有一个输入节点和一个输出节点，id 分别为 input 和 output</translation>
    </message>
    <message>
      <source>a goal is about the run called yours, as in yours.accuracy</source>
      <translation>目标针对的是名为 yours 的运行，例如 yours.accuracy</translation>
    </message>
    <message>
      <source>a linear model</source>
      <translation>线性模型</translation>
    </message>
    <message>
      <source>a step has only one of show, experiment and challenge</source>
      <translation>一个步骤只能有 show、experiment 和 challenge 中的一个</translation>
    </message>
    <message>
      <source>a wire is listed twice</source>
      <translation>有一条连线重复出现</translation>
    </message>
    <message>
      <source>a wire leads out of the fragment</source>
      <translation>有连线通向所选部分之外</translation>
    </message>
    <message>
      <source>a ← a · (1 − rate)</source>
      <translation>a ← a · (1 − 丢弃率)</translation>
    </message>
    <message>
      <source>a ← a · mask</source>
      <translation>a ← a · 掩码</translation>
    </message>
    <message>
      <source>a ← a · mask / (1 − rate)</source>
      <translation>a ← a · 掩码 / (1 − 丢弃率)</translation>
    </message>
    <message>
      <source>after</source>
      <translation>更新后</translation>
    </message>
    <message>
      <source>all folds</source>
      <translation>所有折</translation>
    </message>
    <message>
      <source>all rows: {error}</source>
      <translation>所有行：{error}</translation>
    </message>
    <message>
      <source>all the rest</source>
      <translation>其余全部</translation>
    </message>
    <message>
      <source>and</source>
      <translation>以及</translation>
    </message>
    <message>
      <source>and target</source>
      <translation>对目标值</translation>
    </message>
    <message>
      <source>and {count} more</source>
      <translation>另有 {count} 项</translation>
    </message>
    <message>
      <source>as in training</source>
      <translation>按训练模式计算</translation>
    </message>
    <message>
      <source>as of epoch {epoch}</source>
      <translation>截至第 {epoch} 轮</translation>
    </message>
    <message>
      <source>at random</source>
      <translation>随机</translation>
    </message>
    <message>
      <source>auto</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>average</source>
      <translation>平均</translation>
    </message>
    <message>
      <source>b ← 0.9 b + g, then p ← p − rate · (g + 0.9 b): momentum that looks ahead.</source>
      <translation>b ← 0.9 b + g，然后 p ← p − 学习率 · (g + 0.9 b)：会向前看的动量。</translation>
    </message>
    <message>
      <source>b ← 0.9 b + g, then p ← p − rate · b: a ball that keeps rolling.</source>
      <translation>b ← 0.9 b + g，然后 p ← p − 学习率 · b：像不停滚动的小球。</translation>
    </message>
    <message>
      <source>balanced</source>
      <translation>平衡</translation>
    </message>
    <message>
      <source>balanced accuracy</source>
      <translation>平衡准确率</translation>
    </message>
    <message>
      <source>balanced training error</source>
      <translation>训练集平衡错误率</translation>
    </message>
    <message>
      <source>balanced validation error</source>
      <translation>验证集平衡错误率</translation>
    </message>
    <message>
      <source>band of {count}: {span}</source>
      <translation>色带含 {count} 个成员：{span}</translation>
    </message>
    <message>
      <source>band: all {count} members</source>
      <translation>色带：全部 {count} 个成员</translation>
    </message>
    <message>
      <source>bar</source>
      <translation>竖线</translation>
    </message>
    <message>
      <source>bars: how each node's values are spread</source>
      <translation>柱状图：各节点输出值的分布</translation>
    </message>
    <message>
      <source>before training</source>
      <translation>训练前</translation>
    </message>
    <message>
      <source>begun</source>
      <translation>学习中</translation>
    </message>
    <message>
      <source>best</source>
      <translation>最佳</translation>
    </message>
    <message>
      <source>beyond the edge: {count:,}</source>
      <translation>超出边界：{count:,}</translation>
    </message>
    <message>
      <source>bias</source>
      <translation>偏置</translation>
    </message>
    <message>
      <source>big5</source>
      <translation>big5</translation>
    </message>
    <message>
      <source>blend</source>
      <translation>融合</translation>
    </message>
    <message>
      <source>blue: low targets; orange: high</source>
      <translation>蓝色：目标值低；橙色：目标值高</translation>
    </message>
    <message>
      <source>bluer is more common</source>
      <translation>越蓝越常见</translation>
    </message>
    <message>
      <source>boosted trees</source>
      <translation>梯度提升树</translation>
    </message>
    <message>
      <source>by class</source>
      <translation>按类别</translation>
    </message>
    <message>
      <source>by group</source>
      <translation>按组</translation>
    </message>
    <message>
      <source>by layer, over time</source>
      <translation>按层、随时间</translation>
    </message>
    <message>
      <source>by the last layer, one straight line is enough</source>
      <translation>到了最后一层，一条直线就够了</translation>
    </message>
    <message>
      <source>by time</source>
      <translation>按时间</translation>
    </message>
    <message>
      <source>bypassed</source>
      <translation>已旁路</translation>
    </message>
    <message>
      <source>challenge open</source>
      <translation>挑战未完成</translation>
    </message>
    <message>
      <source>chance</source>
      <translation>随机猜测</translation>
    </message>
    <message>
      <source>change</source>
      <translation>变化量</translation>
    </message>
    <message>
      <source>change = −η ∂L/∂w, with η = {rate:g}</source>
      <translation>变化量 = −η ∂L/∂w，η = {rate:g}</translation>
    </message>
    <message>
      <source>channel {channel} of {count}</source>
      <translation>第 {channel} 个通道，共 {count} 个</translation>
    </message>
    <message>
      <source>choose</source>
      <translation>请选择</translation>
    </message>
    <message>
      <source>choose from {expected_tags}</source>
      <translation>可选的值为 {expected_tags}</translation>
    </message>
    <message>
      <source>choose from {expected}</source>
      <translation>可选的值为 {expected}</translation>
    </message>
    <message>
      <source>chosen runs</source>
      <translation>所选的运行</translation>
    </message>
    <message>
      <source>classification needs two labels or more</source>
      <translation>分类任务至少需要两个标签</translation>
    </message>
    <message>
      <source>clear</source>
      <translation>清空</translation>
    </message>
    <message>
      <source>click a column for its effect</source>
      <translation>单击一列查看其影响</translation>
    </message>
    <message>
      <source>comma</source>
      <translation>逗号</translation>
    </message>
    <message>
      <source>correct must be from 1 to {last}</source>
      <translation>correct 必须在 1 到 {last} 之间</translation>
    </message>
    <message>
      <source>cp1250</source>
      <translation>cp1250</translation>
    </message>
    <message>
      <source>cp1251</source>
      <translation>cp1251</translation>
    </message>
    <message>
      <source>cp1252</source>
      <translation>cp1252</translation>
    </message>
    <message>
      <source>cp932</source>
      <translation>cp932</translation>
    </message>
    <message>
      <source>day first</source>
      <translation>日在前</translation>
    </message>
    <message>
      <source>day-first</source>
      <translation>日在前</translation>
    </message>
    <message>
      <source>dead</source>
      <translation>死神经元</translation>
    </message>
    <message>
      <source>detect</source>
      <translation>自动检测</translation>
    </message>
    <message>
      <source>diverged</source>
      <translation>已发散</translation>
    </message>
    <message>
      <source>does not apply</source>
      <translation>不适用</translation>
    </message>
    <message>
      <source>draw</source>
      <translation>画点</translation>
    </message>
    <message>
      <source>draw over it</source>
      <translation>可在上面涂画</translation>
    </message>
    <message>
      <source>drop {rate:g}</source>
      <translation>丢弃 {rate:g}</translation>
    </message>
    <message>
      <source>dropped: a = 0</source>
      <translation>已丢弃：a = 0</translation>
    </message>
    <message>
      <source>dropped: no error passes</source>
      <translation>已丢弃：误差不通过</translation>
    </message>
    <message>
      <source>each unit along the input</source>
      <translation>各神经元随输入变化的输出</translation>
    </message>
    <message>
      <source>each unit over the plane</source>
      <translation>各神经元在平面上的输出</translation>
    </message>
    <message>
      <source>edit a value to see what changes</source>
      <translation>修改一个值，看看有何变化</translation>
    </message>
    <message>
      <source>enlarge for {count} more</source>
      <translation>放大可见另外 {count} 个</translation>
    </message>
    <message>
      <source>epoch</source>
      <translation>轮次</translation>
    </message>
    <message>
      <source>epoch {epoch}</source>
      <translation>第 {epoch} 轮</translation>
    </message>
    <message>
      <source>epoch {epoch} of {last}</source>
      <translation>第 {epoch} 轮，共 {last} 轮</translation>
    </message>
    <message>
      <source>epoch {epoch}: {values}</source>
      <translation>第 {epoch} 轮：{values}</translation>
    </message>
    <message>
      <source>erase</source>
      <translation>擦除</translation>
    </message>
    <message>
      <source>e² / 2 for an error e up to 1, and |e| − 1/2 beyond: MSE that resists outliers.</source>
      <translation>误差 e 不超过 1 时为 e² / 2，超过时为 |e| − 1/2：能抵抗离群点的 MSE。</translation>
    </message>
    <message>
      <source>failed</source>
      <translation>失败</translation>
    </message>
    <message>
      <source>falls</source>
      <translation>减小</translation>
    </message>
    <message>
      <source>false alarms</source>
      <translation>次误报</translation>
    </message>
    <message>
      <source>false positive rate</source>
      <translation>假阳性率</translation>
    </message>
    <message>
      <source>feature maps</source>
      <translation>特征图</translation>
    </message>
    <message>
      <source>fewer folds</source>
      <translation>部分折</translation>
    </message>
    <message>
      <source>file</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>first</source>
      <translation>第一层</translation>
    </message>
    <message>
      <source>first seed, one axis for all</source>
      <translation>第一个种子，共用坐标轴</translation>
    </message>
    <message>
      <source>found</source>
      <translation>已找出</translation>
    </message>
    <message>
      <source>from the data</source>
      <translation>由数据决定</translation>
    </message>
    <message>
      <source>from {base} to {answer}</source>
      <translation>从 {base} 到 {answer}</translation>
    </message>
    <message>
      <source>gaps</source>
      <translation>连续空格</translation>
    </message>
    <message>
      <source>gb18030</source>
      <translation>gb18030</translation>
    </message>
    <message>
      <source>give a number</source>
      <translation>请输入数字</translation>
    </message>
    <message>
      <source>give a number above {gt:,.12g}</source>
      <translation>请输入大于 {gt:,.12g} 的数</translation>
    </message>
    <message>
      <source>give a number below {lt:,.12g}</source>
      <translation>请输入小于 {lt:,.12g} 的数</translation>
    </message>
    <message>
      <source>give a whole number</source>
      <translation>请输入整数</translation>
    </message>
    <message>
      <source>give at least {count}</source>
      <translation>至少要给出 {count} 个</translation>
    </message>
    <message>
      <source>give exactly one of at_least, at_most and about</source>
      <translation>at_least、at_most 和 about 必须且只能给出一个</translation>
    </message>
    <message>
      <source>give one number, or channels × height × width</source>
      <translation>请输入一个数，或 通道 × 高 × 宽</translation>
    </message>
    <message>
      <source>give rows of one length</source>
      <translation>各行的长度必须相同</translation>
    </message>
    <message>
      <source>give the text in English (en) too, or as one plain string</source>
      <translation>请同时给出英文（en）文本，或只写一个普通字符串</translation>
    </message>
    <message>
      <source>give {ge:,.12g} or more</source>
      <translation>不能小于 {ge:,.12g}</translation>
    </message>
    <message>
      <source>give {le:,.12g} or less</source>
      <translation>不能大于 {le:,.12g}</translation>
    </message>
    <message>
      <source>gives the target away</source>
      <translation>泄漏了目标</translation>
    </message>
    <message>
      <source>hidden sets both width and depth, so it cannot be varied with them.</source>
      <translation>hidden 同时决定宽度和深度，不能与它们一起扫描。</translation>
    </message>
    <message>
      <source>high</source>
      <translation>高</translation>
    </message>
    <message>
      <source>highest</source>
      <translation>最高</translation>
    </message>
    <message>
      <source>holds {share:.1%} of the rows</source>
      <translation>包含 {share:.1%} 的样本</translation>
    </message>
    <message>
      <source>how often it happened</source>
      <translation>实际发生的比例</translation>
    </message>
    <message>
      <source>in the network's scaled units</source>
      <translation>按网络缩放后的单位</translation>
    </message>
    <message>
      <source>in the target's units: {value}</source>
      <translation>换回目标的单位：{value}</translation>
    </message>
    <message>
      <source>index</source>
      <translation>索引</translation>
    </message>
    <message>
      <source>input</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>inside</source>
      <translation>区间内</translation>
    </message>
    <message>
      <source>interval</source>
      <translation>区间</translation>
    </message>
    <message>
      <source>is {true}
said {said}</source>
      <translation>实为 {true}
判为 {said}</translation>
    </message>
    <message>
      <source>it comes first, and the last column hardly changes</source>
      <translation>它是第一列，而最后一列几乎不变</translation>
    </message>
    <message>
      <source>it is empty</source>
      <translation>该列为空</translation>
    </message>
    <message>
      <source>it is free text or an identifier</source>
      <translation>它是自由文本或标识符</translation>
    </message>
    <message>
      <source>it is the last usable column</source>
      <translation>它是最后一个可用的列</translation>
    </message>
    <message>
      <source>it names the groups of the split</source>
      <translation>它是划分数据所用的分组</translation>
    </message>
    <message>
      <source>it never changes</source>
      <translation>它的值从不变化</translation>
    </message>
    <message>
      <source>it numbers the rows</source>
      <translation>它只是行号</translation>
    </message>
    <message>
      <source>its name suggests it</source>
      <translation>从列名推测</translation>
    </message>
    <message>
      <source>its two units</source>
      <translation>两个神经元</translation>
    </message>
    <message>
      <source>kept</source>
      <translation>已保留</translation>
    </message>
    <message>
      <source>last</source>
      <translation>最后一层</translation>
    </message>
    <message>
      <source>last run</source>
      <translation>上次运行</translation>
    </message>
    <message>
      <source>latest</source>
      <translation>最新</translation>
    </message>
    <message>
      <source>layer</source>
      <translation>层</translation>
    </message>
    <message>
      <source>layers</source>
      <translation>层</translation>
    </message>
    <message>
      <source>likely {range}</source>
      <translation>很可能 {range}</translation>
    </message>
    <message>
      <source>line</source>
      <translation>行</translation>
    </message>
    <message>
      <source>line {line}</source>
      <translation>文件第 {line} 行</translation>
    </message>
    <message>
      <source>log</source>
      <translation>对数</translation>
    </message>
    <message>
      <source>loss: {before:.4g} → {after:.4g}</source>
      <translation>损失：{before:.4g} → {after:.4g}</translation>
    </message>
    <message>
      <source>low</source>
      <translation>低</translation>
    </message>
    <message>
      <source>lower and upper are a {level:.0%} interval.</source>
      <translation>lower 和 upper 是 {level:.0%} 区间。</translation>
    </message>
    <message>
      <source>lowers</source>
      <translation>降低</translation>
    </message>
    <message>
      <source>lowest</source>
      <translation>最低</translation>
    </message>
    <message>
      <source>mean by class</source>
      <translation>各类别的均值</translation>
    </message>
    <message>
      <source>mean change</source>
      <translation>平均变化</translation>
    </message>
    <message>
      <source>mean change in probability, in points</source>
      <translation>概率的平均变化（百分点）</translation>
    </message>
    <message>
      <source>mean change in {name}</source>
      <translation>{name} 的平均变化</translation>
    </message>
    <message>
      <source>mean error in {name}</source>
      <translation>{name} 的平均误差</translation>
    </message>
    <message>
      <source>mean from low to high targets</source>
      <translation>目标值从低到高各段的均值</translation>
    </message>
    <message>
      <source>median and range</source>
      <translation>中位数和范围</translation>
    </message>
    <message>
      <source>mixed</source>
      <translation>不一致</translation>
    </message>
    <message>
      <source>month first</source>
      <translation>月在前</translation>
    </message>
    <message>
      <source>month-first</source>
      <translation>月在前</translation>
    </message>
    <message>
      <source>negative</source>
      <translation>负</translation>
    </message>
    <message>
      <source>network</source>
      <translation>网络</translation>
    </message>
    <message>
      <source>never_negative does not fit the targets</source>
      <translation>never_negative 与目标不符</translation>
    </message>
    <message>
      <source>no claim is about the loser {name}</source>
      <translation>没有任何断言涉及落后的一方 {name}</translation>
    </message>
    <message>
      <source>no header</source>
      <translation>没有表头</translation>
    </message>
    <message>
      <source>no interval</source>
      <translation>无区间</translation>
    </message>
    <message>
      <source>no parameters</source>
      <translation>没有参数</translation>
    </message>
    <message>
      <source>no skip</source>
      <translation>无残差连接</translation>
    </message>
    <message>
      <source>no value</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>none</source>
      <translation>无</translation>
    </message>
    <message>
      <source>not finite</source>
      <translation>非有限值</translation>
    </message>
    <message>
      <source>not validated</source>
      <translation>未验证</translation>
    </message>
    <message>
      <source>nothing else</source>
      <translation>无</translation>
    </message>
    <message>
      <source>now</source>
      <translation>现在</translation>
    </message>
    <message>
      <source>of {budget:,} parameters</source>
      <translation>个参数，预算 {budget:,}</translation>
    </message>
    <message>
      <source>off</source>
      <translation>关</translation>
    </message>
    <message>
      <source>on</source>
      <translation>开</translation>
    </message>
    <message>
      <source>one seed</source>
      <translation>一个种子</translation>
    </message>
    <message>
      <source>one thin line a row</source>
      <translation>每条细线是一行</translation>
    </message>
    <message>
      <source>one unit</source>
      <translation>一个神经元</translation>
    </message>
    <message>
      <source>one window</source>
      <translation>同窗口大小</translation>
    </message>
    <message>
      <source>other rows {number}</source>
      <translation>其他数据行 {number}</translation>
    </message>
    <message>
      <source>out of fold: {value}</source>
      <translation>折外预测：{value}</translation>
    </message>
    <message>
      <source>outside</source>
      <translation>区间外</translation>
    </message>
    <message>
      <source>overlaid</source>
      <translation>已叠加</translation>
    </message>
    <message>
      <source>p = 1 / (1 + exp(−z)): each unit gives its own probability.</source>
      <translation>p = 1 / (1 + exp(−z))：每个神经元各给出一个概率。</translation>
    </message>
    <message>
      <source>p = exp(z) / Σ exp(z): one probability a class, summing to 1.</source>
      <translation>p = exp(z) / Σ exp(z)：每个类别一个概率，总和为 1。</translation>
    </message>
    <message>
      <source>p ← p − rate · g: a plain step downhill.</source>
      <translation>p ← p − 学习率 · g：沿下坡方向走一步。</translation>
    </message>
    <message>
      <source>parameters</source>
      <translation>个参数</translation>
    </message>
    <message>
      <source>parameters so far</source>
      <translation>个参数（已统计部分）</translation>
    </message>
    <message>
      <source>parameters, {excess:,} over budget</source>
      <translation>个参数，超出预算 {excess:,}</translation>
    </message>
    <message>
      <source>patch</source>
      <translation>局部区域</translation>
    </message>
    <message>
      <source>perfect</source>
      <translation>理想</translation>
    </message>
    <message>
      <source>play needs screen = "inside"</source>
      <translation>play 需要 screen = "inside"</translation>
    </message>
    <message>
      <source>point</source>
      <translation>句点</translation>
    </message>
    <message>
      <source>point for 1,234.5 or comma for 1.234,5.</source>
      <translation>句点如 1,234.5，逗号如 1.234,5。</translation>
    </message>
    <message>
      <source>positive</source>
      <translation>正</translation>
    </message>
    <message>
      <source>precision</source>
      <translation>精确率</translation>
    </message>
    <message>
      <source>predict needs an experiment to settle it</source>
      <translation>predict 需要一个 experiment 来揭晓答案</translation>
    </message>
    <message>
      <source>predicted</source>
      <translation>预测</translation>
    </message>
    <message>
      <source>predicted {name}</source>
      <translation>{name} 的预测值</translation>
    </message>
    <message>
      <source>predicted {value}: from {low} to {high}</source>
      <translation>预测值 {value}：从 {low} 到 {high}</translation>
    </message>
    <message>
      <source>predicted: {value}</source>
      <translation>预测：{value}</translation>
    </message>
    <message>
      <source>prediction</source>
      <translation>预测值</translation>
    </message>
    <message>
      <source>probability given</source>
      <translation>给出的概率</translation>
    </message>
    <message>
      <source>probability of {name}</source>
      <translation>{name} 的概率</translation>
    </message>
    <message>
      <source>product</source>
      <translation>乘积</translation>
    </message>
    <message>
      <source>projected</source>
      <translation>投影</translation>
    </message>
    <message>
      <source>raises</source>
      <translation>提高</translation>
    </message>
    <message>
      <source>range of {count} draws</source>
      <translation>{count} 次抽样的范围</translation>
    </message>
    <message>
      <source>recall</source>
      <translation>召回率</translation>
    </message>
    <message>
      <source>regression</source>
      <translation>回归</translation>
    </message>
    <message>
      <source>right</source>
      <translation>正确</translation>
    </message>
    <message>
      <source>ringed: validation</source>
      <translation>带圈：验证集</translation>
    </message>
    <message>
      <source>rises</source>
      <translation>增大</translation>
    </message>
    <message>
      <source>row {row}</source>
      <translation>第 {row} 行</translation>
    </message>
    <message>
      <source>rows</source>
      <translation>行数</translation>
    </message>
    <message>
      <source>rows flagged, likeliest first</source>
      <translation>标记的样本（概率从高到低）</translation>
    </message>
    <message>
      <source>runs on the same rows</source>
      <translation>同一批数据行上的运行</translation>
    </message>
    <message>
      <source>same</source>
      <translation>等大</translation>
    </message>
    <message>
      <source>sat.</source>
      <translation>饱和</translation>
    </message>
    <message>
      <source>saturated</source>
      <translation>饱和</translation>
    </message>
    <message>
      <source>seconds</source>
      <translation>秒</translation>
    </message>
    <message>
      <source>seeds {range}</source>
      <translation>各种子 {range}</translation>
    </message>
    <message>
      <source>semicolon</source>
      <translation>分号</translation>
    </message>
    <message>
      <source>share of each layer's values</source>
      <translation>在各层中的占比</translation>
    </message>
    <message>
      <source>share that is wrong</source>
      <translation>错误率</translation>
    </message>
    <message>
      <source>shifted {right} right, {down} down</source>
      <translation>右移 {right}，下移 {down}</translation>
    </message>
    <message>
      <source>sizes differ: each on its own range</source>
      <translation>量级不同：各用各的范围</translation>
    </message>
    <message>
      <source>skip</source>
      <translation>残差</translation>
    </message>
    <message>
      <source>slope g′(z), dashed</source>
      <translation>导数 g′(z)（虚线）</translation>
    </message>
    <message>
      <source>smooth</source>
      <translation>平滑</translation>
    </message>
    <message>
      <source>some not finite</source>
      <translation>含非有限值</translation>
    </message>
    <message>
      <source>some off the scale</source>
      <translation>部分超出刻度</translation>
    </message>
    <message>
      <source>spaces</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>sparsity {strength:g}</source>
      <translation>稀疏度 {strength:g}</translation>
    </message>
    <message>
      <source>squared training error</source>
      <translation>训练集平方误差</translation>
    </message>
    <message>
      <source>squared validation error</source>
      <translation>验证集平方误差</translation>
    </message>
    <message>
      <source>start</source>
      <translation>开始时</translation>
    </message>
    <message>
      <source>tab</source>
      <translation>制表符</translation>
    </message>
    <message>
      <source>target</source>
      <translation>目标值</translation>
    </message>
    <message>
      <source>test</source>
      <translation>测试集</translation>
    </message>
    <message>
      <source>the best weights, of epoch {epoch}</source>
      <translation>第 {epoch} 轮的最佳权重</translation>
    </message>
    <message>
      <source>the columns do not fit the shape</source>
      <translation>各列与形状不符</translation>
    </message>
    <message>
      <source>the counts do not fit the bins</source>
      <translation>计数与分箱不匹配</translation>
    </message>
    <message>
      <source>the cuts between the folds differ in number</source>
      <translation>各折之间的切分点数量不一致</translation>
    </message>
    <message>
      <source>the ids 'encoder' and 'history' are kept for model files</source>
      <translation>id“encoder”和“history”是模型文件的保留名称</translation>
    </message>
    <message>
      <source>the margins do not fit together</source>
      <translation>区间的各项数据互不匹配</translation>
    </message>
    <message>
      <source>the open rows</source>
      <translation>当前数据行</translation>
    </message>
    <message>
      <source>the others</source>
      <translation>其他类别</translation>
    </message>
    <message>
      <source>the statistics do not fit the levels</source>
      <translation>统计量与类别不匹配</translation>
    </message>
    <message>
      <source>the target is never negative, so the answer is 0</source>
      <translation>目标从不为负，所以答案为 0</translation>
    </message>
    <message>
      <source>the target is the nearest point's</source>
      <translation>目标值取自最近的点</translation>
    </message>
    <message>
      <source>the target is yours to choose</source>
      <translation>目标值由你指定</translation>
    </message>
    <message>
      <source>the validation and test shares leave too little to train on</source>
      <translation>验证集和测试集的比例太大，剩下的数据不够训练</translation>
    </message>
    <message>
      <source>the weights of epoch {epoch}</source>
      <translation>第 {epoch} 轮的权重</translation>
    </message>
    <message>
      <source>the wires form a loop</source>
      <translation>连线形成了环路</translation>
    </message>
    <message>
      <source>their sum, with the bias</source>
      <translation>总和（含偏置）</translation>
    </message>
    <message>
      <source>there are too many levels for one-hot inputs</source>
      <translation>类别太多，无法使用独热编码</translation>
    </message>
    <message>
      <source>there is no measure called {name}. There are: {choices}</source>
      <translation>没有名为 {name} 的指标。可选的有：{choices}</translation>
    </message>
    <message>
      <source>there is no such setting</source>
      <translation>没有这项设置</translation>
    </message>
    <message>
      <source>thin: units</source>
      <translation>细线：神经元</translation>
    </message>
    <message>
      <source>this is not a path</source>
      <translation>这不是有效的路径</translation>
    </message>
    <message>
      <source>this is required</source>
      <translation>此项必填</translation>
    </message>
    <message>
      <source>threshold {value:.3f}</source>
      <translation>阈值 {value:.3f}</translation>
    </message>
    <message>
      <source>train</source>
      <translation>训练集</translation>
    </message>
    <message>
      <source>training loss</source>
      <translation>训练损失</translation>
    </message>
    <message>
      <source>training rows, epoch {epoch}</source>
      <translation>训练集，第 {epoch} 轮</translation>
    </message>
    <message>
      <source>true</source>
      <translation>真实</translation>
    </message>
    <message>
      <source>true values inside</source>
      <translation>落在区间内的真实值</translation>
    </message>
    <message>
      <source>true {true}, predicted {predicted}</source>
      <translation>真实 {true}，预测 {predicted}</translation>
    </message>
    <message>
      <source>true − predicted</source>
      <translation>真实值 − 预测值</translation>
    </message>
    <message>
      <source>true: {value}</source>
      <translation>真实：{value}</translation>
    </message>
    <message>
      <source>two nodes have the same id</source>
      <translation>有两个节点的 id 相同</translation>
    </message>
    <message>
      <source>until stopped</source>
      <translation>直到手动停止</translation>
    </message>
    <message>
      <source>unusual</source>
      <translation>异常</translation>
    </message>
    <message>
      <source>update</source>
      <translation>更新</translation>
    </message>
    <message>
      <source>update = step ÷ weights</source>
      <translation>更新 = 更新量 ÷ 权重</translation>
    </message>
    <message>
      <source>usual</source>
      <translation>正常</translation>
    </message>
    <message>
      <source>utf-16</source>
      <translation>utf-16</translation>
    </message>
    <message>
      <source>utf-8</source>
      <translation>utf-8</translation>
    </message>
    <message>
      <source>utf-8-sig</source>
      <translation>utf-8-sig</translation>
    </message>
    <message>
      <source>validation</source>
      <translation>验证集</translation>
    </message>
    <message>
      <source>validation loss</source>
      <translation>验证损失</translation>
    </message>
    <message>
      <source>validation rows, epoch {epoch}</source>
      <translation>验证集，第 {epoch} 轮</translation>
    </message>
    <message>
      <source>value</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>weight</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>weight (drag it)</source>
      <translation>权重（可拖动）</translation>
    </message>
    <message>
      <source>weights as pictures</source>
      <translation>权重图像</translation>
    </message>
    <message>
      <source>with 95% intervals</source>
      <translation>附 95% 置信区间</translation>
    </message>
    <message>
      <source>with {name}</source>
      <translation>包含 {name}</translation>
    </message>
    <message>
      <source>without {name}</source>
      <translation>不含 {name}</translation>
    </message>
    <message>
      <source>write 0.3, recall=0.8, precision=0.9, top=0.1 or cost=5</source>
      <translation>请写成 0.3、recall=0.8、precision=0.9、top=0.1 或 cost=5</translation>
    </message>
    <message>
      <source>wrong</source>
      <translation>错误</translation>
    </message>
    <message>
      <source>x has {rows:,} rows, so y needs as many, and it has {count:,}.</source>
      <translation>x 有 {rows:,} 行，y 也应有这么多行，但它有 {count:,} 行。</translation>
    </message>
    <message>
      <source>y = the sum of the branches, value by value</source>
      <translation>y = 各分支逐值相加之和</translation>
    </message>
    <message>
      <source>y has no value at index {row}.</source>
      <translation>y 在索引 {row} 处没有值。</translation>
    </message>
    <message>
      <source>year first</source>
      <translation>年在前</translation>
    </message>
    <message>
      <source>year-first</source>
      <translation>年在前</translation>
    </message>
    <message>
      <source>z = W x</source>
      <translation>z = W x</translation>
    </message>
    <message>
      <source>z = W x + b</source>
      <translation>z = W x + b</translation>
    </message>
    <message>
      <source>z = W · patch + b, at every place</source>
      <translation>在每个位置上，z = W · 图块 + b</translation>
    </message>
    <message>
      <source>z = W · patch, at every place</source>
      <translation>在每个位置上，z = W · 图块</translation>
    </message>
    <message>
      <source>z = γ ⊙ x</source>
      <translation>z = γ ⊙ x</translation>
    </message>
    <message>
      <source>z ← γ (z − mean) / σ + β</source>
      <translation>z ← γ (z − 均值) / σ + β</translation>
    </message>
    <message>
      <source>zero</source>
      <translation>零</translation>
    </message>
    <message>
      <source>{arithmetic} = {count:,} parameters</source>
      <translation>{arithmetic} = {count:,} 个参数</translation>
    </message>
    <message>
      <source>{array} is {found}, but the design needs {needed}.</source>
      <translation>{array} 为 {found}，但网络需要 {needed}。</translation>
    </message>
    <message>
      <source>{best} and {rest} have a lower {loss} than {behind}, with no clear difference between the two</source>
      <translation>{best}和{rest}的{loss}低于{behind}，两者之间没有明显差异</translation>
    </message>
    <message>
      <source>{best} has a lower {loss} than {behind}, but no clear difference from {rest}</source>
      <translation>{best}的{loss}低于{behind}，但与{rest}没有明显差异</translation>
    </message>
    <message>
      <source>{best} has a lower {loss} than {behind}, by more than the luck of {seeds} seeds and {rows:,} rows explains</source>
      <translation>{best}的{loss}低于{behind}，差距超出了 {seeds} 个种子和 {rows:,} 个样本的偶然波动</translation>
    </message>
    <message>
      <source>{best} has the lowest {loss}, but one seed cannot tell design from luck</source>
      <translation>{best}的{loss}最低，但只用一个种子分不清是设计的作用还是运气</translation>
    </message>
    <message>
      <source>{best} has the lowest {loss}: it clearly beats {behind}, but {seeds} seeds and {rows:,} rows cannot separate it from {rest}</source>
      <translation>{best}的{loss}最低：它明显胜过{behind}，但凭 {seeds} 个种子和 {rows:,} 个样本还分不出它与{rest}的高下</translation>
    </message>
    <message>
      <source>{code} is read as a missing value in {names}. Set the missing code to none if it is a real value.</source>
      <translation>{names} 中的 {code} 按缺失值读取。如果它是真实的值，请把缺失值代码设为“无”。</translation>
    </message>
    <message>
      <source>{count:,} classes</source>
      <translation>{count:,} 个类别</translation>
    </message>
    <message>
      <source>{count:,} columns</source>
      <translation>{count:,} 列</translation>
    </message>
    <message>
      <source>{count:,} different: {examples}</source>
      <translation>{count:,} 种：{examples}</translation>
    </message>
    <message>
      <source>{count:,} features</source>
      <translation>{count:,} 个特征</translation>
    </message>
    <message>
      <source>{count:,} multiply-adds</source>
      <translation>{count:,} 次乘加</translation>
    </message>
    <message>
      <source>{count:,} notes</source>
      <translation>{count:,} 条提示</translation>
    </message>
    <message>
      <source>{count:,} of the rows</source>
      <translation>其中 {count:,} 行</translation>
    </message>
    <message>
      <source>{count:,} of the {rows:,} held-back rows have a copy among the training rows, so the scores may be too good.</source>
      <translation>{rows:,} 个留出行中有 {count:,} 行在训练行中有副本，因此得分可能偏高。</translation>
    </message>
    <message>
      <source>{count:,} of {rows:,} rows repeat the inputs of another. Copies are kept in one split, so that none is scored after being trained on.</source>
      <translation>{rows:,} 行中有 {count:,} 行的输入与其他行重复。副本被划入同一部分，以免训练过的行再被评分。</translation>
    </message>
    <message>
      <source>{count:,} others</source>
      <translation>其余 {count:,} 列</translation>
    </message>
    <message>
      <source>{count:,} parameters</source>
      <translation>{count:,} 个参数</translation>
    </message>
    <message>
      <source>{count:,} rows</source>
      <translation>{count:,} 行</translation>
    </message>
    <message>
      <source>{count:,} rows, {weights}.</source>
      <translation>{count:,} 行，{weights}。</translation>
    </message>
    <message>
      <source>{count} columns</source>
      <translation>{count} 列</translation>
    </message>
    <message>
      <source>{count} diverged</source>
      <translation>{count} 个已发散</translation>
    </message>
    <message>
      <source>{count} failed: {reason}</source>
      <translation>{count} 次失败：{reason}</translation>
    </message>
    <message>
      <source>{count} far worse, not shown</source>
      <translation>另有 {count} 个差得多，未显示</translation>
    </message>
    <message>
      <source>{count} layers</source>
      <translation>{count} 层</translation>
    </message>
    <message>
      <source>{count} minutes</source>
      <translation>{count} 分钟</translation>
    </message>
    <message>
      <source>{count} networks</source>
      <translation>{count} 个网络</translation>
    </message>
    <message>
      <source>{count} nodes</source>
      <translation>{count} 个节点</translation>
    </message>
    <message>
      <source>{count} not comparable</source>
      <translation>{count} 个不可比</translation>
    </message>
    <message>
      <source>{count} of the hidden layers were named or wired by hand. Delete those on the canvas if you want fewer.</source>
      <translation>有 {count} 个隐藏层是手动命名或连线的。如需减少层数，请在画布上删除它们。</translation>
    </message>
    <message>
      <source>{count} others</source>
      <translation>其余 {count} 个</translation>
    </message>
    <message>
      <source>{count} seconds</source>
      <translation>{count} 秒</translation>
    </message>
    <message>
      <source>{count} seeds: median, range</source>
      <translation>{count} 个种子：中位数、范围</translation>
    </message>
    <message>
      <source>{count} × ({first} to {last})</source>
      <translation>{count} ×（{first} 到 {last}）</translation>
    </message>
    <message>
      <source>{done} of {count}</source>
      <translation>{done} / {count}</translation>
    </message>
    <message>
      <source>{done} of {count} runs finished.</source>
      <translation>{count} 次运行中已完成 {done} 次。</translation>
    </message>
    <message>
      <source>{ending} The curves are the mean of {count} members'. The dashed line marks the mean epoch of the weights that they kept.</source>
      <translation>{ending}曲线是 {count} 个成员的平均。虚线标出它们所保留权重的平均轮次。</translation>
    </message>
    <message>
      <source>{ending} The dashed line marks the {which} weights, from step {step:,}, which this report describes.</source>
      <translation>{ending}虚线标出本报告所描述的权重（{which}，第 {step:,} 步）。</translation>
    </message>
    <message>
      <source>{error} ({low} to {high}), {count:,} rows</source>
      <translation>{error}（{low} 至 {high}），{count:,} 行</translation>
    </message>
    <message>
      <source>{file} already exists. Replace it?</source>
      <translation>{file} 已存在。要替换吗？</translation>
    </message>
    <message>
      <source>{file} asks for weights from {path}, which is outside its own folder.</source>
      <translation>{file} 要从 {path} 读取权重，但该位置不在它所在的文件夹内。</translation>
    </message>
    <message>
      <source>{file} belongs to another design or other data.</source>
      <translation>{file} 属于另一个设计或另一份数据。</translation>
    </message>
    <message>
      <source>{file} cannot be used. {reason}</source>
      <translation>无法使用 {file}。{reason}</translation>
    </message>
    <message>
      <source>{file} could not be downloaded. {fault} You can also fetch {address} some other way and put it in {folder}.</source>
      <translation>无法下载 {file}。{fault}也可以用其他方式获取 {address}，并放入 {folder}。</translation>
    </message>
    <message>
      <source>{file} could not be read as a workbook: {reason}. Save it as xlsx or CSV.</source>
      <translation>无法将 {file} 作为工作簿读取：{reason}。请另存为 xlsx 或 CSV。</translation>
    </message>
    <message>
      <source>{file} could not be read: {reason}.</source>
      <translation>无法读取 {file}：{reason}。</translation>
    </message>
    <message>
      <source>{file} could not be saved: {reason}.</source>
      <translation>无法保存 {file}：{reason}。</translation>
    </message>
    <message>
      <source>{file} does not fit the files beside it.</source>
      <translation>{file} 与同目录下的其他文件不匹配。</translation>
    </message>
    <message>
      <source>{file} gives its format as {found}. That must be a number from 1, with no quotes.</source>
      <translation>{file} 的格式号写作 {found}。它必须是不小于 1 的数字，且不带引号。</translation>
    </message>
    <message>
      <source>{file} has a header but no rows.</source>
      <translation>{file} 只有表头，没有数据。</translation>
    </message>
    <message>
      <source>{file} has far more parts than a design can have.</source>
      <translation>{file} 的组成部分远多于一个设计所能容纳的数量。</translation>
    </message>
    <message>
      <source>{file} has no array called {name}. It has: {found}. Save data with numpy.savez(path, x=inputs, y=targets).</source>
      <translation>{file} 中没有名为 {name} 的数组，只有：{found}。请用 numpy.savez(path, x=inputs, y=targets) 保存数据。</translation>
    </message>
    <message>
      <source>{file} has no header and {count} columns, so the model's {wanted} cannot be found in it. Add a header that names them.</source>
      <translation>{file} 有 {count} 列但没有表头，无法从中找到模型所需的 {wanted}。请添加写有列名的表头。</translation>
    </message>
    <message>
      <source>{file} has no sheet called '{sheet}'. It has: {sheets}.</source>
      <translation>{file} 中没有名为“{sheet}”的工作表，只有：{sheets}。</translation>
    </message>
    <message>
      <source>{file} has {count:,} columns, and a table can have {limit:,}.</source>
      <translation>{file} 有 {count:,} 列，而表格最多只能有 {limit:,} 列。</translation>
    </message>
    <message>
      <source>{file} has {lines:,} lines, and the limit for a table of its width is {limit:,}. Use a part of it.</source>
      <translation>{file} 有 {lines:,} 行，而这种宽度的表格最多只能有 {limit:,} 行。请只使用其中一部分。</translation>
    </message>
    <message>
      <source>{file} holds more than the limit of {limit}. Use a part of it.</source>
      <translation>{file} 的内容超过了 {limit} 的上限。请只使用其中一部分。</translation>
    </message>
    <message>
      <source>{file} holds {kind}, a format that cannot be read. Save the table as CSV, xlsx, Parquet or JSON lines.</source>
      <translation>{file} 是 {kind} 格式，无法读取。请把表格另存为 CSV、xlsx、Parquet 或 JSON Lines。</translation>
    </message>
    <message>
      <source>{file} is a Parquet file, which needs pyarrow. {remedy}</source>
      <translation>{file} 是 Parquet 文件，需要 pyarrow。{remedy}</translation>
    </message>
    <message>
      <source>{file} is a folder or a device. Give a file's name.</source>
      <translation>{file} 是文件夹或设备。请给出文件名。</translation>
    </message>
    <message>
      <source>{file} is a model. Give a data file here.</source>
      <translation>{file} 是模型文件，这里需要数据文件。</translation>
    </message>
    <message>
      <source>{file} is a project on other data.</source>
      <translation>{file} 是使用另一份数据的项目。</translation>
    </message>
    <message>
      <source>{file} is a zip archive of {count:,} files ({names}), and only one that holds a single table can be read. Unpack it first.</source>
      <translation>{file} 是含有 {count:,} 个文件的 zip 压缩包（{names}），而只有仅含一个表格的压缩包才能读取。请先解压。</translation>
    </message>
    <message>
      <source>{file} is damaged, or is not an .npz file: {reason}.</source>
      <translation>{file} 已损坏，或不是 .npz 文件：{reason}。</translation>
    </message>
    <message>
      <source>{file} is damaged, or is not an IDX file.</source>
      <translation>{file} 已损坏，或不是 IDX 文件。</translation>
    </message>
    <message>
      <source>{file} is damaged, or is not an ONNX file.</source>
      <translation>{file} 已损坏，或不是 ONNX 文件。</translation>
    </message>
    <message>
      <source>{file} is damaged: {reason}.</source>
      <translation>{file} 已损坏：{reason}。</translation>
    </message>
    <message>
      <source>{file} is empty.</source>
      <translation>{file} 是空的。</translation>
    </message>
    <message>
      <source>{file} is not a lesson, which is TOML text in UTF-8: {reason}.</source>
      <translation>{file} 不是课程文件（应为 UTF-8 编码的 TOML 文本）：{reason}。</translation>
    </message>
    <message>
      <source>{file} is not a model saved by MLP Playground.</source>
      <translation>{file} 不是 MLP Playground 保存的模型。</translation>
    </message>
    <message>
      <source>{file} is not text or a workbook, or its encoding cannot be told. Choose the encoding, or save the table as UTF-8 CSV or xlsx.</source>
      <translation>{file} 不是文本或工作簿，或者无法判断其编码。请选择编码，或把表格另存为 UTF-8 CSV 或 xlsx。</translation>
    </message>
    <message>
      <source>{file} is not {encoding} text. Choose another encoding.</source>
      <translation>{file} 不是 {encoding} 编码的文本。请另选编码。</translation>
    </message>
    <message>
      <source>{file} is open in another program, or is not yours to use. Close it and try again.</source>
      <translation>{file} 正被其他程序占用，或你无权使用它。请关闭后重试。</translation>
    </message>
    <message>
      <source>{file} is the data or the model, and would be lost. Choose another name.</source>
      <translation>{file} 是数据或模型文件，覆盖后会丢失。请换一个名称。</translation>
    </message>
    <message>
      <source>{file} is this project's data. Choose another name.</source>
      <translation>{file} 是本项目的数据文件。请换一个名称。</translation>
    </message>
    <message>
      <source>{file} is too large to be a lesson.</source>
      <translation>{file} 太大，不可能是课程文件。</translation>
    </message>
    <message>
      <source>{file} is too large to be a project.</source>
      <translation>{file} 太大，不可能是项目文件。</translation>
    </message>
    <message>
      <source>{file} keeps its weights in {path}, which is missing. Keep the two together.</source>
      <translation>{file} 的权重保存在 {path} 中，但找不到该文件。请把两者放在一起。</translation>
    </message>
    <message>
      <source>{file} may hold work from another window or program.</source>
      <translation>{file} 可能包含另一个窗口或程序保存的内容。</translation>
    </message>
    <message>
      <source>{file} takes {size}, and the limit is {limit}.</source>
      <translation>{file} 占 {size}，上限为 {limit}。</translation>
    </message>
    <message>
      <source>{file} unpacks to {size}, and the limit is {limit}.</source>
      <translation>{file} 解压后有 {size}，而上限是 {limit}。</translation>
    </message>
    <message>
      <source>{file} uses {operation} in a way that no layer here does. {hint}</source>
      <translation>{file} 中 {operation} 的用法在这里没有对应的层。{hint}</translation>
    </message>
    <message>
      <source>{file} uses {operation} with {setting}, which no layer here has. {hint}</source>
      <translation>{file} 使用了 {setting} 的 {operation}，这里没有对应的层。{hint}</translation>
    </message>
    <message>
      <source>{file} uses {operation}, which no layer here does. {hint}</source>
      <translation>{file} 使用了 {operation}，这里没有对应的层。{hint}</translation>
    </message>
    <message>
      <source>{file} was not saved by MLP Playground: it has no format number.</source>
      <translation>{file} 不是 MLP Playground 保存的：其中没有格式版本号。</translation>
    </message>
    <message>
      <source>{file} was saved by a newer MLP Playground (format {version}). Upgrade to open it.</source>
      <translation>{file} 由更新版本的 MLP Playground 保存（格式 {version}）。请升级后再打开。</translation>
    </message>
    <message>
      <source>{finding}; but a search chose {names} on these same rows, which is a head start</source>
      <translation>{finding}；但{names}是在同一批样本上搜索选出的，因此占了先机</translation>
    </message>
    <message>
      <source>{finding}; {names} are still improving, so train longer to see if they catch up</source>
      <translation>{finding}；{names}仍在进步，可以多训练一会儿，看它们能否赶上</translation>
    </message>
    <message>
      <source>{finding}; {names} diverged or failed</source>
      <translation>{finding}；{names}发散或失败了</translation>
    </message>
    <message>
      <source>{finding}; {names} is still improving, so train longer to see whether it catches up</source>
      <translation>{finding}；{names}仍在进步，可以多训练一会儿，看它能否赶上</translation>
    </message>
    <message>
      <source>{first} + {second}</source>
      <translation>{first}，并{second}</translation>
    </message>
    <message>
      <source>{first} Likewise {count:,} more columns: {names}.</source>
      <translation>{first}另有 {count:,} 列也是如此：{names}。</translation>
    </message>
    <message>
      <source>{first} and {last}</source>
      <translation>{first}和{last}</translation>
    </message>
    <message>
      <source>{first} and {second}</source>
      <translation>{first} 且 {second}</translation>
    </message>
    <message>
      <source>{first} or {last}</source>
      <translation>{first}或{last}</translation>
    </message>
    <message>
      <source>{first} to {last}</source>
      <translation>{first} 至 {last}</translation>
    </message>
    <message>
      <source>{first} to {last} of {count}</source>
      <translation>第 {first} 至 {last} 项，共 {count} 项</translation>
    </message>
    <message>
      <source>{first} {then}</source>
      <translation>{first}{then}</translation>
    </message>
    <message>
      <source>{first} → {second}</source>
      <translation>{first} → {second}</translation>
    </message>
    <message>
      <source>{first}, {second}</source>
      <translation>{first}、{second}</translation>
    </message>
    <message>
      <source>{first}; {second}</source>
      <translation>{first}；{second}</translation>
    </message>
    <message>
      <source>{flagged:.0%} flagged, {found:.0%} found</source>
      <translation>标记 {flagged:.0%}，找出 {found:.0%}</translation>
    </message>
    <message>
      <source>{flagged} of the rows are flagged, with a recall of {recall} and a precision of {precision}.</source>
      <translation>{flagged} 的样本被标记，召回率为 {recall}，精确率为 {precision}。</translation>
    </message>
    <message>
      <source>{folder} has no pictures in folders. Put each class in a folder of its own, as in cats/1.png and dogs/1.png.</source>
      <translation>{folder} 的子文件夹中没有图片。请把每个类别放进单独的文件夹，例如 cats/1.png 和 dogs/1.png。</translation>
    </message>
    <message>
      <source>{given} is written as {name}.</source>
      <translation>{given} 写出时改名为 {name}。</translation>
    </message>
    <message>
      <source>{host} could not be reached. Check that this computer is online.</source>
      <translation>无法连接 {host}。请检查这台电脑是否已联网。</translation>
    </message>
    <message>
      <source>{host} does not give it out (HTTP {status}).</source>
      <translation>{host} 不提供该文件（HTTP {status}）。</translation>
    </message>
    <message>
      <source>{host} is busy or down (HTTP {status}). Try again later.</source>
      <translation>{host} 繁忙或已停机（HTTP {status}）。请稍后再试。</translation>
    </message>
    <message>
      <source>{kernel}</source>
      <translation>{kernel}</translation>
    </message>
    <message>
      <source>{kind} in {now:.0%} of these rows, and was in {then:.0%} in training.</source>
      <translation>{kind}：在这些样本中占 {now:.0%}，训练时占 {then:.0%}。</translation>
    </message>
    <message>
      <source>{kind} {number}</source>
      <translation>{kind} {number}</translation>
    </message>
    <message>
      <source>{kind} {width}</source>
      <translation>{kind} {width}</translation>
    </message>
    <message>
      <source>{label} has not been downloaded, or its files are damaged. Download it in the Data panel, or with: mlp-playground data {name}</source>
      <translation>{label} 尚未下载，或文件已损坏。请在“数据”面板中下载，或运行：mlp-playground data {name}</translation>
    </message>
    <message>
      <source>{layer} over time</source>
      <translation>{layer} 随时间变化</translation>
    </message>
    <message>
      <source>{layer}, epoch {epoch}: {value}</source>
      <translation>{layer}，第 {epoch} 轮：{value}</translation>
    </message>
    <message>
      <source>{layer}, unit {unit}</source>
      <translation>{layer}，神经元 {unit}</translation>
    </message>
    <message>
      <source>{layer}: {now}, at the start {start}</source>
      <translation>{layer}：{now}，开始时为 {start}</translation>
    </message>
    <message>
      <source>{layer}: {share:.1%} near {value}</source>
      <translation>{layer}：{share:.1%} 在 {value} 附近</translation>
    </message>
    <message>
      <source>{level:.0%} interval</source>
      <translation>{level:.0%} 区间</translation>
    </message>
    <message>
      <source>{loss} compares probabilities of classes, but Output gives a plain number here.</source>
      <translation>{loss} 比较的是类别概率，而这里的输出是普通数值。</translation>
    </message>
    <message>
      <source>{low} to {high}</source>
      <translation>{low} 至 {high}</translation>
    </message>
    <message>
      <source>{mark} {goal} (yours: **{value}**)</source>
      <translation>{mark} {goal}（你的结果：**{value}**）</translation>
    </message>
    <message>
      <source>{measure}, median of {count} seeds</source>
      <translation>{measure}（{count} 个种子的中位数）</translation>
    </message>
    <message>
      <source>{metric} does not apply to this target. Choose from: {names}.</source>
      <translation>{metric} 不适用于此目标。可选：{names}。</translation>
    </message>
    <message>
      <source>{metric} {value}</source>
      <translation>{metric} {value}</translation>
    </message>
    <message>
      <source>{metric} {value}, likely {range}</source>
      <translation>{metric} {value}，很可能在 {range} 之间</translation>
    </message>
    <message>
      <source>{metric}, lower is better</source>
      <translation>{metric}，越低越好</translation>
    </message>
    <message>
      <source>{names} alone gives {target} away. If it is only known afterwards, it is a leak: leave it out, or the scores will be too good.</source>
      <translation>仅凭 {names} 就能得出 {target}。如果它是事后才知道的，那就是数据泄漏：请排除它，否则得分会偏高。</translation>
    </message>
    <message>
      <source>{names} is no longer the target, and is now an input.</source>
      <translation>{names} 不再是目标，现在是输入。</translation>
    </message>
    <message>
      <source>{names} together give {target} away. If they are only known afterwards, they are a leak: leave them out, or the scores will be too good.</source>
      <translation>{names} 合在一起就能得出 {target}。如果它们是事后才知道的，那就是数据泄漏：请排除它们，否则得分会偏高。</translation>
    </message>
    <message>
      <source>{name}</source>
      <translation>{name}</translation>
    </message>
    <message>
      <source>{name} (first)</source>
      <translation>{name}（起始）</translation>
    </message>
    <message>
      <source>{name} (fitted on only {rows:,} rows)</source>
      <translation>{name}（仅用 {rows:,} 个样本拟合）</translation>
    </message>
    <message>
      <source>{name} as the target</source>
      <translation>以 {name} 为目标</translation>
    </message>
    <message>
      <source>{name} cannot be a target. Choose one column of classes, or any number of columns of numbers.</source>
      <translation>{name} 不能作为目标。请选择一个类别列，或任意多个数值列。</translation>
    </message>
    <message>
      <source>{name} has a class whose name is over {limit} characters long: '{start}…'. Look for a stray quotation mark there, or choose another target.</source>
      <translation>{name} 中有一个类别的名称超过 {limit} 个字符：“{start}…”。请检查该处是否多了引号，或另选目标列。</translation>
    </message>
    <message>
      <source>{name} has changed. The rows in use are still those that were imported.</source>
      <translation>{name} 已更改。当前使用的仍是导入时的数据。</translation>
    </message>
    <message>
      <source>{name} has dates such as '{text}' that can only be {found}, but training had it {trained}. Choose the date order.</source>
      <translation>{name} 中“{text}”这样的日期只能是{found}，而训练时是{trained}。请选择日期顺序。</translation>
    </message>
    <message>
      <source>{name} has missing or infinite values in {count:,} of its rows, first at index {row}.</source>
      <translation>{name} 有 {count:,} 行含缺失值或无穷大，首次出现在索引 {row}。</translation>
    </message>
    <message>
      <source>{name} has no number at line {line}, and this model cannot do without it.</source>
      <translation>{name} 在第 {line} 行没有数值，而这个模型必须用到它。</translation>
    </message>
    <message>
      <source>{name} has years of two digits. Its dates were read as {first} to {last}; choose the last year that two digits can mean if that is wrong.</source>
      <translation>{name} 的年份只有两位。其日期读作 {first} 至 {last}；如果不对，请选择两位数年份最晚可表示哪一年。</translation>
    </message>
    <message>
      <source>{name} has {count:,} different values, too many for classes (the limit is {limit:,}). If it is a quantity, make the task regression.</source>
      <translation>{name} 有 {count:,} 种不同的值，作为类别太多了（上限为 {limit:,}）。如果它是数值，请把任务改为回归。</translation>
    </message>
    <message>
      <source>{name} holds neither dates nor numbers, so it cannot put the rows in order.</source>
      <translation>{name} 既不是日期也不是数值，无法用来给各行排序。</translation>
    </message>
    <message>
      <source>{name} holds numbers that are read as dates.</source>
      <translation>{name} 中的数字按日期读取。</translation>
    </message>
    <message>
      <source>{name} holds text, so the task cannot be regression.</source>
      <translation>{name} 是文本，因此任务不能是回归。</translation>
    </message>
    <message>
      <source>{name} holds {count:,} different whole numbers, which were taken as a quantity. Choose classification as the task if they are the codes of classes.</source>
      <translation>{name} 有 {count:,} 个不同的整数，现当作数量。如果它们是类别代码，请把任务改为分类。</translation>
    </message>
    <message>
      <source>{name} holds {count:,} different whole numbers, which were taken as classes. Choose regression as the task if they are amounts.</source>
      <translation>{name} 有 {count:,} 个不同的整数，现当作类别。如果它们是数量，请把任务改为回归。</translation>
    </message>
    <message>
      <source>{name} holds {examples}, and none of the categories of training: {levels}.</source>
      <translation>{name} 的值是 {examples}，没有一个是训练时的类别：{levels}。</translation>
    </message>
    <message>
      <source>{name} holds {examples}, which training did not. The file may have another encoding than {encoding}.</source>
      <translation>{name} 中有训练时没有的 {examples}。文件的编码可能不是 {encoding}。</translation>
    </message>
    <message>
      <source>{name} is '{level}'</source>
      <translation>{name} 为“{level}”</translation>
    </message>
    <message>
      <source>{name} is above {edge:.4g}</source>
      <translation>{name} 大于 {edge:.4g}</translation>
    </message>
    <message>
      <source>{name} is beyond any in training</source>
      <translation>{name} 超出了训练数据的范围</translation>
    </message>
    <message>
      <source>{name} is far beyond all its other values at {place} {lines} ({values}). Such rows are kept, and can outweigh all the others in training and in the scores.</source>
      <translation>{name} 在{place} {lines} 处的值（{values}）远远偏离其他值。这些行被保留，在训练和得分中的影响可能超过其余所有行。</translation>
    </message>
    <message>
      <source>{name} is far beyond all its other values at {place} {lines} ({values}). That looks like a slip, so such rows are left out. Correct the value, or set Odd targets to keep.</source>
      <translation>{name} 在{place} {lines} 处的值（{values}）远远偏离其他值，像是输入错误，因此这些行已被排除。请更正该值，或将“异常目标值”设为保留。</translation>
    </message>
    <message>
      <source>{name} is far out of range</source>
      <translation>{name} 远超范围</translation>
    </message>
    <message>
      <source>{name} is in '{found}', and training named no unit.</source>
      <translation>{name} 的单位是“{found}”，而训练时没有写单位。</translation>
    </message>
    <message>
      <source>{name} is in '{found}', but training had it in '{unit}'.</source>
      <translation>{name} 的单位是“{found}”，而训练时是“{unit}”。</translation>
    </message>
    <message>
      <source>{name} is left out: {why}.</source>
      <translation>已略去 {name}：{why}。</translation>
    </message>
    <message>
      <source>{name} is missing</source>
      <translation>{name} 缺失</translation>
    </message>
    <message>
      <source>{name} is neither a built-in set nor a file in the lesson's own folder.</source>
      <translation>{name} 既不是内置数据集，也不是课程所在文件夹中的文件。</translation>
    </message>
    <message>
      <source>{name} is neither a file nor a built-in set. The sets are: {sets}.</source>
      <translation>{name} 既不是文件，也不是内置数据集。内置数据集有：{sets}。</translation>
    </message>
    <message>
      <source>{name} is off by {error} on average.</source>
      <translation>{name} 平均偏差 {error}。</translation>
    </message>
    <message>
      <source>{name} is open, and follows your edits here.</source>
      <translation>已打开 {name}，它会跟随你在这里的编辑。</translation>
    </message>
    <message>
      <source>{name} is read as numbers of '{unit}'.</source>
      <translation>{name} 按以“{unit}”为单位的数值读取。</translation>
    </message>
    <message>
      <source>{name} is read {found} here, though training had it {trained}.</source>
      <translation>{name} 在此按{found}读取，而训练时是{trained}。</translation>
    </message>
    <message>
      <source>{name} is the target, so it can have no other role.</source>
      <translation>{name} 是目标列，不能再有其他用途。</translation>
    </message>
    <message>
      <source>{name} is the target: {why}.</source>
      <translation>以 {name} 为目标：{why}。</translation>
    </message>
    <message>
      <source>{name} is unreadable</source>
      <translation>{name} 无法读取</translation>
    </message>
    <message>
      <source>{name} is unseen or rare</source>
      <translation>{name} 是未见过或罕见的类别</translation>
    </message>
    <message>
      <source>{name} is written both with and without a % sign. '{text}' (line {line}) was read as {value}; cells like it: {count:,}.</source>
      <translation>{name} 有的带 % 号，有的不带。“{text}”（第 {line} 行）读作 {value}；这样的单元格有 {count:,} 个。</translation>
    </message>
    <message>
      <source>{name} looks like numbers, but too many cells, such as '{text}', cannot be read as the others are. It counts as text.</source>
      <translation>{name} 看起来是数值，但有太多单元格（如“{text}”）无法照样读取，因此当作文本。</translation>
    </message>
    <message>
      <source>{name} must be an array with one row for each sample.</source>
      <translation>{name} 必须是每个样本占一行的数组。</translation>
    </message>
    <message>
      <source>{name} must hold numbers.</source>
      <translation>{name} 必须是数值。</translation>
    </message>
    <message>
      <source>{name} names no run of this experiment</source>
      <translation>{name} 不对应这个实验中的任何一次运行</translation>
    </message>
    <message>
      <source>{name} read another way</source>
      <translation>{name} 按另一种方式读取</translation>
    </message>
    <message>
      <source>{name} without: {score}</source>
      <translation>排除后的{name}：{score}</translation>
    </message>
    <message>
      <source>{name} {low} to {high}</source>
      <translation>{name} {low} 至 {high}</translation>
    </message>
    <message>
      <source>{name} · {rows:,} rows · {columns:,} columns</source>
      <translation>{name} · {rows:,} 行 · {columns:,} 列</translation>
    </message>
    <message>
      <source>{name}: '{found}' was converted to '{unit}'.</source>
      <translation>{name}：“{found}”已换算为“{unit}”。</translation>
    </message>
    <message>
      <source>{name}: '{text}' could have a decimal or a thousands mark. It was read as {number}; choose the decimal mark if that is wrong.</source>
      <translation>{name}：“{text}”中的符号可能是小数点，也可能是千位分隔符。现读作 {number}；如有误，请指定小数点符号。</translation>
    </message>
    <message>
      <source>{name}: cells that could not be read count as missing: {count:,} (line {examples}).</source>
      <translation>{name}：有 {count:,} 个单元格无法读取，按缺失值处理（第 {examples} 行）。</translation>
    </message>
    <message>
      <source>{name}: dates such as '{text}' can be read in more than one order. It was read as {date}; choose the date order if that is wrong.</source>
      <translation>{name}：“{text}”这样的日期可以按不止一种顺序读取。现读作 {date}；如果不对，请选择日期顺序。</translation>
    </message>
    <message>
      <source>{name}: precision {precision}, recall {recall}</source>
      <translation>{name}：精确率 {precision}，召回率 {recall}</translation>
    </message>
    <message>
      <source>{name}: rows far outside the training range of {low:.6g} to {high:.6g}: {count:,} (line {lines}).</source>
      <translation>{name}：有 {count:,} 行远超训练范围 {low:.6g} 至 {high:.6g}（第 {lines} 行）。</translation>
    </message>
    <message>
      <source>{name}: rows with a category that was unseen or rare in training: {count:,} (such as {examples}).</source>
      <translation>{name}：有 {count:,} 行的类别在训练中未出现或很少见（例如 {examples}）。</translation>
    </message>
    <message>
      <source>{name}: rows with no value, which get the training rows' median: {count:,}.</source>
      <translation>{name}：有 {count:,} 行没有值，已用训练行的中位数填补。</translation>
    </message>
    <message>
      <source>{name}: spellings were kept apart, such as {pairs}.</source>
      <translation>{name}：不同的写法没有合并，例如 {pairs}。</translation>
    </message>
    <message>
      <source>{name}: spellings were merged, such as {pairs}.</source>
      <translation>{name}：已合并不同的写法，例如 {pairs}。</translation>
    </message>
    <message>
      <source>{name}: {count:,} of the {rows:,} latest rows hold a category that training never saw (such as {examples}).</source>
      <translation>{name}：最新的 {rows:,} 行中有 {count:,} 行含有训练时从未出现的类别（如 {examples}）。</translation>
    </message>
    <message>
      <source>{node} ends in a step, which has no slope, so no gradient reaches the hidden layers. The perceptron rule trains {node} alone.</source>
      <translation>{node} 以阶跃函数结尾，它导数为 0，梯度到不了隐藏层。感知机规则只训练 {node}。</translation>
    </message>
    <message>
      <source>{node} ends in {head}, which picks a class, but this data asks for a number.</source>
      <translation>{node} 以 {head} 结尾，用于选择类别，而这份数据要预测的是数值。</translation>
    </message>
    <message>
      <source>{node} has no skip, because {before} values go in and {after} come out.</source>
      <translation>{node} 没有残差连接，因为输入有 {before} 个值，输出有 {after} 个。</translation>
    </message>
    <message>
      <source>{node} is not connected. Drop it on a wire, or drag wires to its two dots.</source>
      <translation>{node} 尚未连接。请把它拖到连线上，或为它的两个圆点拖出连线。</translation>
    </message>
    <message>
      <source>{node} joins {one} values from {first} with {another} from {other}. Make the widths equal, or use Concat.</source>
      <translation>{node} 要合并来自 {first} 的 {one} 个值和来自 {other} 的 {another} 个值。请让两者宽度相同，或改用拼接。</translation>
    </message>
    <message>
      <source>{node} leads nowhere. Drag a wire from its right dot towards Output.</source>
      <translation>{node} 没有去向。请从它右侧的圆点向输出节点拖一条连线。</translation>
    </message>
    <message>
      <source>{node} looks at {window}×{window} pixels, but the image from {first} is only {image}. Use a smaller window, or fewer steps that shrink the image.</source>
      <translation>{node} 每次查看 {window}×{window} 个像素，但来自 {first} 的图像只有 {image}。请缩小窗口，或减少缩小图像的步骤。</translation>
    </message>
    <message>
      <source>{node} needs a second input. Drag a wire to it from an earlier node.</source>
      <translation>{node} 需要第二个输入。请从前面的节点拖一条连线过来。</translation>
    </message>
    <message>
      <source>{node} needs an image, but {first} gives a flat list of {count} values. Use image data, and put it before any Dense layer.</source>
      <translation>{node} 需要图像，但 {first} 给出的是 {count} 个值的一维向量。请使用图像数据，并把它放在所有全连接层之前。</translation>
    </message>
    <message>
      <source>{node} spends {count:,} weights on images of {shape}.</source>
      <translation>“{node}”处理 {shape} 的图像用了 {count:,} 个权重。</translation>
    </message>
    <message>
      <source>{node} uses a step, which is flat on both sides: a small change to a weight changes nothing, so no gradient passes and no layer up to here can learn. A sigmoid is a step with a slope.</source>
      <translation>{node} 使用阶跃函数，它两侧都是平的：权重的微小改变不起任何作用，梯度无法通过，到此为止的各层都无法学习。Sigmoid 就是平滑的阶跃，导数不为 0。</translation>
    </message>
    <message>
      <source>{node}: {count:,} parameters, {share:.0%} of all</source>
      <translation>{node}：{count:,} 个参数，占 {share:.0%}</translation>
    </message>
    <message>
      <source>{number}</source>
      <translation>{number}</translation>
    </message>
    <message>
      <source>{pace:,.0f}/s</source>
      <translation>{pace:,.0f}/秒</translation>
    </message>
    <message>
      <source>{place}: {reason}</source>
      <translation>{place}：{reason}</translation>
    </message>
    <message>
      <source>{reason} Correct the file, or train on it from new weights (--fresh).</source>
      <translation>{reason} 请更正文件，或从新的权重开始训练（--fresh）。</translation>
    </message>
    <message>
      <source>{reason} Look at {names} too.</source>
      <translation>{reason}也请检查 {names}。</translation>
    </message>
    <message>
      <source>{reason}.</source>
      <translation>{reason}。</translation>
    </message>
    <message>
      <source>{rows} rows are too few to hold some back for validation and test. Set those shares to 0, or add rows.</source>
      <translation>只有 {rows} 行，不足以留出验证集和测试集。请把这两个比例设为 0，或增加数据。</translation>
    </message>
    <message>
      <source>{scores} The validation loss rose from {best:.3g} at epoch {epoch:,.0f} to {now:.3g}.</source>
      <translation>{scores}验证损失从第 {epoch:,.0f} 轮的 {best:.3g} 升到了 {now:.3g}。</translation>
    </message>
    <message>
      <source>{score}, all targets</source>
      <translation>{score}（全部目标）</translation>
    </message>
    <message>
      <source>{score}: stronger is better</source>
      <translation>{score}：颜色越浓越好</translation>
    </message>
    <message>
      <source>{screen} has no view called {name}. There are: {choices}</source>
      <translation>{screen} 没有名为 {name} 的视图。可用的有：{choices}</translation>
    </message>
    <message>
      <source>{share:.0%} dead</source>
      <translation>死神经元 {share:.0%}</translation>
    </message>
    <message>
      <source>{share:.0%} of the held-back rows have the same {name} as a training row. If new rows will not, the scores are too good: split by group on that column.</source>
      <translation>留出的行中有 {share:.0%} 与某个训练行的 {name} 相同。如果新数据并非如此，得分就偏高了：请按该列分组划分。</translation>
    </message>
    <message>
      <source>{shown} of {count:,} columns</source>
      <translation>{count:,} 列中的 {shown} 列</translation>
    </message>
    <message>
      <source>{source} already feeds {target}.</source>
      <translation>{source} 已连接到 {target}。</translation>
    </message>
    <message>
      <source>{text} ({encoding})</source>
      <translation>{text}（{encoding}）</translation>
    </message>
    <message>
      <source>{text} ({keys})</source>
      <translation>{text}（{keys}）</translation>
    </message>
    <message>
      <source>{text} is not a number. Write one like −0.5.</source>
      <translation>{text} 不是数字。请输入像 −0.5 这样的数。</translation>
    </message>
    <message>
      <source>{title} ({count:,})</source>
      <translation>{title}（{count:,}）</translation>
    </message>
    <message>
      <source>{title} ({shown} of {count:,})</source>
      <translation>{title}（前 {shown} 个，共 {count:,} 个）</translation>
    </message>
    <message>
      <source>{value}</source>
      <translation>{value}</translation>
    </message>
    <message>
      <source>{value} ({range})</source>
      <translation>{value}（{range}）</translation>
    </message>
    <message>
      <source>{value} is not a number of hidden layers.</source>
      <translation>{value} 不是有效的隐藏层数。</translation>
    </message>
    <message>
      <source>{value} is not a whole number.</source>
      <translation>{value} 不是整数。</translation>
    </message>
    <message>
      <source>{view}, seed {seed}</source>
      <translation>{view}，随机种子 {seed}</translation>
    </message>
    <message>
      <source>{widths} {activation}</source>
      <translation>{widths} {activation}</translation>
    </message>
    <message>
      <source>{width} each</source>
      <translation>每层 {width}</translation>
    </message>
    <message>
      <source>{window}</source>
      <translation>{window}</translation>
    </message>
    <message>
      <source>{word} ×{count}</source>
      <translation>{word} ×{count}</translation>
    </message>
    <message>
      <source>{wrong:,} of {count:,} rows are wrong ({share}).</source>
      <translation>{count:,} 行中有 {wrong:,} 行出错（{share}）。</translation>
    </message>
    <message>
      <source>δ = p ⊙ (error − Σ p · error)</source>
      <translation>δ = p ⊙ (误差 − Σ p · 误差)</translation>
    </message>
    <message>
      <source>δ = the arriving error ⊙ g′(z)</source>
      <translation>δ = 传来的误差 ⊙ g′(z)</translation>
    </message>
    <message>
      <source>∂L/∂W = δ xᵀ and ∂L/∂b = δ. The error passed on is Wᵀ δ.</source>
      <translation>∂L/∂W = δ xᵀ，∂L/∂b = δ。往回传的误差是 Wᵀ δ。</translation>
    </message>
    <message>
      <source>∂L/∂W = δ xᵀ. The error passed on is Wᵀ δ.</source>
      <translation>∂L/∂W = δ xᵀ。往回传的误差是 Wᵀ δ。</translation>
    </message>
    <message>
      <source>∂L/∂W sums δ · patch over all places, and Wᵀ δ goes back to each patch.</source>
      <translation>∂L/∂W 是所有位置上 δ · 图块之和，Wᵀ δ 则传回各个图块。</translation>
    </message>
    <message>
      <source>∂L/∂w, all places</source>
      <translation>∂L/∂w（各位置之和）</translation>
    </message>
    <message>
      <source>∂L/∂w, batch</source>
      <translation>∂L/∂w（整批）</translation>
    </message>
    <message>
      <source>∂L/∂γ = δ ⊙ x. The error passed on is γ ⊙ δ.</source>
      <translation>∂L/∂γ = δ ⊙ x。往回传的误差是 γ ⊙ δ。</translation>
    </message>
    <message>
      <source>−log p, where p is the probability given to the true class.</source>
      <translation>−log p，其中 p 是给真实类别的概率。</translation>
    </message>
    <message>
      <source>−α (1 − p)^γ log p: cross-entropy that attends to the hard and the rare rows.</source>
      <translation>−α (1 − p)^γ log p：更关注困难样本和少数类的交叉熵。</translation>
    </message>
    <message>
      <source>○ best epoch {epoch}</source>
      <translation>○ 最佳：第 {epoch} 轮</translation>
    </message>
    <message>
      <source>○ best epoch {epoch}, weights in use</source>
      <translation>○ 最佳：第 {epoch} 轮，正使用其权重</translation>
    </message>
    <message>
      <source>○ zero</source>
      <translation>○ 为零</translation>
    </message>
    <message>
      <source>● is in the blend. A design that does badly on one fold stops there.</source>
      <translation>● 表示已入选融合。在第一折上表现差的设计不再继续。</translation>
    </message>
  </context>
</TS>
